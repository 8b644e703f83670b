// Added to each page by `livelesson serve`. It shows each new build, or why it failed.
(() => {
  /** @typedef {{message: string, line: number, source: [number, string][]}} Problem */

  const RETRY_MILLISECONDS = 1000;
  let { site } = /** @type {HTMLElement} */ (document.currentScript).dataset;

  /**
   * @param {string} name
   * @param {object} properties
   * @param {(Node | string)[]} children
   */
  function make(name, properties, ...children) {
    const element = Object.assign(document.createElement(name), properties);
    element.append(...children);
    return element;
  }

  /**
   * Beside the body, which a link between lessons replaces.
   * @param {string} id
   * @param {string} role
   * @param {(Node | string)[]} children
   */
  function show(id, role, children) {
    document.getElementById(id)?.remove();
    if (children.length) document.documentElement.append(make("div", { id, role, lang: "en" }, ...children));
  }

  /** @param {Problem[]} problems */
  function showProblems(problems) {
    const parts = problems.flatMap(({ message, line, source }) => {
      const lines = source.map(([number, text]) =>
        make(number === line ? "mark" : "span", {}, `${String(number).padStart(4)}  ${text}`)
      );
      return [make("p", {}, message), lines.length ? make("pre", {}, ...lines) : ""];
    });
    const title = make("h2", {}, "The lessons did not build. Mend this and save.");
    show("LL-preview-problems", "alert", parts.length ? [title, ...parts] : []);
  }

  const showStatus = (/** @type {string} */ text) => show("LL-preview-status", "status", text ? [text] : []);

  /** A browser allows few connections to one server, so hidden tabs hold none. */
  async function untilSeen() {
    while (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
  }

  async function listen() {
    for (let heard = "", wasBusy = false;;) {
      await untilSeen();
      const reply = await fetch(`/.preview/news.json?${heard}`).then((got) => got.json()).catch(() => null);
      if (!reply) {
        showStatus("The preview has stopped. Run livelesson serve again.");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        continue;
      }
      if (reply.site && reply.site !== site) {
        // The page's own navigation keeps Python alive. It declines on a page that is not a lesson.
        delete Reflect.get(globalThis, "livelessonLazy")?.["search-index"];
        if (dispatchEvent(new Event("livelesson-rebuilt", { cancelable: true }))) return location.reload();
        site = reply.site;
      }
      if (reply.news !== heard) showProblems(reply.problems);
      showStatus(reply.doing && (wasBusy || !site) ? `${reply.doing}…` : "");
      [heard, wasBusy] = [reply.news, Boolean(reply.doing)];
    }
  }

  // Not a link: the page drops each linked sheet that the next lesson, or its own next build, does not name.
  document.head.append(make("style", {}, '@import "/.preview/client.css";'));
  listen();
})();
