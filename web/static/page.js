// Conveniences. Every page works without them.
(() => {
  const root = document.documentElement;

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
    addEventListener("keydown", takeShortcut);
  });
})();
