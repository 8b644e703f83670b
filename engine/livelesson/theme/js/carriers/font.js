// A font as a script, which loads in any frame and under any policy. look/fonts.py fills in both names.
document.fonts.add(new FontFace("FONT_FAMILY", Uint8Array.from(atob("FONT_BASE64"), (c) => c.charCodeAt(0))));
