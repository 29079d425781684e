// Keeps the notices about runs up to date. The server words them, in parts/activity.html.
(() => {
  const [BUSY_MILLISECONDS, IDLE_MILLISECONDS] = [1500, 5000];
  const corner = document.querySelector("#activity");
  let shown;

  function hideClosedFailure() {
    const failed = corner.querySelector("#failed");
    if (failed) failed.hidden = failed.dataset.at === sessionStorage.closedFailure;
  }

  async function refresh() {
    const answer = await fetch(corner.dataset.address).catch(() => null);
    if (!answer?.ok || answer.redirected) return;
    const notices = await answer.text();
    // Unchanged notices are left alone, or a screen reader would repeat them.
    if (notices !== shown) corner.innerHTML = shown = notices;
    hideClosedFailure();
  }

  function poll() {
    const next = () => (document.hidden ? poll() : refresh().finally(poll));
    setTimeout(next, corner.querySelector("#running") ? BUSY_MILLISECONDS : IDLE_MILLISECONDS);
  }

  corner.addEventListener("click", ({ target }) => {
    if (target.value === "reload") location.reload();
    if (target.value === "close") sessionStorage.closedFailure = target.parentElement.dataset.at;
    hideClosedFailure();
  });
  hideClosedFailure();
  poll();
})();
