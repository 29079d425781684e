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

  // What a form shows is what its list and the list's exports hold.
  function applyAtOnce(form) {
    form.addEventListener("change", ({ target }) => {
      if (!target.matches("select, [type=checkbox]")) return;
      sessionStorage.focused = target.name;
      form.requestSubmit();
    });
    form.addEventListener("input", () => {
      form.querySelector(".unapplied")?.removeAttribute("hidden");
      for (const link of document.querySelectorAll("a.export")) link.search = new URLSearchParams(new FormData(form));
    });
    // The way back brings the list of the address, but the fields as they were left.
    form.autocomplete = "off";
    addEventListener("pageshow", (event) => event.persisted && form.reset());
    form.elements[sessionStorage.focused]?.focus();
    sessionStorage.removeItem("focused");
  }

  // The page stays where it is, and only the buttons change.
  async function markInPlace(event) {
    const form = event.target;
    if (!form.matches(".marks") || form.dataset.isPlain) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, event.submitter));
    const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
    const page = answer?.ok && new DOMParser().parseFromString(await answer.text(), "text/html");
    const marked = page && page.getElementById(form.id);
    if (marked) {
      form.replaceWith(marked);
      marked.querySelector(`.${event.submitter.classList[1]}`)?.focus();
    } else {
      // The paper has left this list, or the answer is a fault to be read.
      form.dataset.isPlain = true;
      form.requestSubmit(event.submitter);
    }
  }

  // On a phone, the rows of the menu scroll sideways.
  function centreInItsRow(link) {
    const [own, row] = [link, link.parentElement].map((each) => each.getBoundingClientRect());
    link.parentElement.scrollLeft = own.x - row.x - (row.width - own.width) / 2;
  }

  addEventListener("DOMContentLoaded", () => {
    const onClick = (selector, act) => document.querySelector(selector)?.addEventListener("click", act);
    onClick("#theme", switchTheme);
    onClick("#back", () => history.back());
    addEventListener("keydown", takeShortcut);
    addEventListener("submit", markInPlace);
    document.querySelectorAll("[data-applies-itself]").forEach(applyAtOnce);
    document.querySelectorAll(".sidebar [aria-current]").forEach(centreInItsRow);
  });
})();
