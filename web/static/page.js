// Conveniences. Every page works without them.
(() => {
  const root = document.documentElement;
  const POLL_MILLISECONDS = 5000;

  // This runs before the first paint, so that the other theme never flashes.
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    root.dataset.theme = chosen;
    // Choosing the system's theme means following the system again.
    localStorage.theme = chosen === system ? "" : chosen;
    dispatchEvent(new Event("themechange"));
  }

  async function offerNewerData() {
    if (document.hidden) return;
    const health = await fetch("/healthz").then((answer) => answer.json()).catch(() => null);
    if (health && health.publish !== root.dataset.publish) {
      document.querySelector("#running")?.remove();
      document.querySelector("#newer").hidden = false;
    }
  }

  function takeShortcut(event) {
    const query = document.querySelector("#query");
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.target.form?.requestSubmit();
    } else if (event.key === "/" && query && !event.target.matches("input, textarea, select")) {
      event.preventDefault();
      query.focus();
    }
  }

  addEventListener("DOMContentLoaded", () => {
    const onClick = (selector, act) => document.querySelector(selector)?.addEventListener("click", act);
    onClick("#theme", switchTheme);
    onClick("#back", () => history.back());
    onClick("#newer button", () => location.reload());
    addEventListener("keydown", takeShortcut);
    setInterval(offerNewerData, POLL_MILLISECONDS);
  });
})();
