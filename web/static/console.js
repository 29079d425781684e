// Narrows the console's list of views to those whose name or columns hold what is typed.
(() => {
  const filter = document.querySelector("#view-filter");
  filter.hidden = false;
  filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const entry of document.querySelectorAll(".dictionary details")) {
      const names = [...entry.querySelectorAll(":is(summary, dt) > code")];
      entry.hidden = !names.some((name) => name.textContent.toLowerCase().includes(wanted));
    }
  });
})();
