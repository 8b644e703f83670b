// Uses a live page's controls as a reader would, and times each use.
(async () => {
  const CONTROLS = "[data-cell] :is([data-key], [data-set], [data-action]):not([type=file])";
  const DEEPEST = 3; // uses that it may take to bring a control onto the page
  const IN_A_ROW = 5; // uses before the settings go back, so that evidence and edits do not pile up

  // The page keeps itself private, but it sends events.
  const page = await new Promise((resolve) => {
    const dispatch = EventTarget.prototype.dispatchEvent;
    EventTarget.prototype.dispatchEvent = function (event) {
      if (event.type === "updated") {
        EventTarget.prototype.dispatchEvent = dispatch;
        resolve(this);
      }
      return dispatch.call(this, event);
    };
    const nudge = document.body.appendChild(document.createElement("button"));
    nudge.dataset.set = JSON.stringify({ benchmark: Date.now() });
    nudge.click();
    nudge.remove();
  });
  await page.session.settled();
  // What is folded away would cost no layout.
  for (const part of document.querySelectorAll(".reveal")) part.toggleAttribute("data-early", true);
  let updates = 0;
  page.when("updated", () => updates++);

  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const cellOf = (control) => control.closest("[data-cell]");
  const wordsOf = ({ dataset, ariaLabel, textContent }) =>
    (dataset.key ?? ariaLabel ?? textContent).trim().slice(0, 40);
  const idOf = (control) => control.id || `${cellOf(control).dataset.cell} ${wordsOf(control)}`;

  function usable() {
    const all = [...document.querySelectorAll(CONTROLS)];
    const free = all.filter((one) => !one.matches(":disabled, [aria-disabled=true], [hidden] *"));
    return new Map(free.map((control) => [idOf(control), control]));
  }

  /** Values go on changing from turn to turn, so that few answers come from a cache. */
  function use(control, turn) {
    if (control.matches("select")) {
      control.selectedIndex = (control.selectedIndex + 1) % control.length;
    } else if (control.matches("[type=range], [type=number]")) {
      const low = +control.min, span = (control.max ? +control.max : low + 100) - low;
      const step = +control.step || span / 1000, places = Math.round(span / step) + 1;
      const now = Math.round((control.value - low) / step);
      const next = Math.floor(turn * 0.618034 % 1 * places);
      control.value = +(low + (next === now ? (now + 1) % places : next) * step).toFixed(9);
    } else if (control.matches("[type=text], textarea")) {
      control.value = `${control.value.replace(/\d+$/, "")}${turn}`;
    } else {
      return control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** Milliseconds until the page is updated and laid out, and until it is painted. Null if nothing changes. */
  async function time(control, turn) {
    control.scrollIntoView({ block: "center", behavior: "instant" });
    await painted();
    const before = updates, start = performance.now();
    use(control, turn);
    await page.session.settled();
    document.body.getBoundingClientRect();
    const laidOut = performance.now() - start;
    await painted();
    if (document.documentElement.dataset.python !== "ready") throw new Error(`${wordsOf(control)} timed out`);
    return updates > before ? [laidOut, performance.now() - start] : null;
  }

  async function restore(state) {
    const cleared = Object.keys(page.store.state).map((key) => [key, null]);
    page.store.set({ ...Object.fromEntries(cleared), ...state });
    await page.session.settled();
  }

  return {
    /** As `time`, for a click that comes from outside. */
    async nextClick() {
      const click = await new Promise((resolve) => addEventListener("click", resolve, { once: true }));
      await page.session.settled();
      document.body.getBoundingClientRect();
      return performance.now() - click.timeStamp;
    },

    async repeat(selector, count) {
      const times = [];
      for (let turn = 1; turn <= count; turn++) {
        times.push(await time(document.querySelector(selector), turn));
      }
      return times;
    },

    /** As fast as Python answers, with no wait for the screen. */
    async drag(selector, from, to) {
      const sliders = document.querySelectorAll(selector);
      for (let turn = from; turn < to; turn++) {
        use(sliders[turn % sliders.length], turn);
        await page.session.settled();
      }
    },

    /** Every control, also those that others bring up. With `most`, an even sample of that many at a time. */
    async everyControl(rounds, most) {
      const found = new Map(), seen = new Set();
      function discover(depth) {
        const fresh = [...usable()].filter(([id]) => !seen.has(id));
        const stride = most ? Math.ceil(fresh.length / (depth ? 2 : most)) : 1;
        fresh.forEach(([id, control], index) => {
          seen.add(id);
          if (index % stride || (most && found.size >= 2 * most)) return;
          found.set(id, { name: wordsOf(control), state: page.store.state, depth, times: [] });
        });
      }
      discover(0);
      let turn = 0;
      for (let round = 0; round < rounds; round++) {
        for (const [id, { state, depth, times }] of found) {
          const attempt = () => usable().has(id) ? time(usable().get(id), turn) : null;
          let taken = ++turn % IN_A_ROW ? await attempt() : null;
          if (!taken) taken = await restore(state).then(attempt);
          if (taken) times.push(taken[0]);
          if (!round && depth < DEEPEST) discover(depth + 1);
        }
      }
      await restore({});
      return [...found.values()].map(({ name, times }) => [name, times]);
    },
  };
})();
