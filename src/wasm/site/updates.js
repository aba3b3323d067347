// Makes the site work offline, and lets a new version take over when nothing is under way.

const { serviceWorker } = navigator;
/** A page that is not served securely has no service worker. */
const registered =
  serviceWorker &&
  new Promise((resolve) => addEventListener("load", resolve))
    .then(() => serviceWorker.register("service-worker.js"))
    .catch(() => null);

let isUpdating = false;

/** Called on the form for a new game. */
export async function atRest() {
  const { waiting, active } = (await registered) ?? {};
  // An installed site has every variant at hand, and not only those that have been played.
  if (matchMedia("(display-mode: standalone)").matches) active?.postMessage("fetch-nets");
  isUpdating ||= Boolean(waiting);
  waiting?.postMessage("take-over");
}

serviceWorker?.addEventListener("controllerchange", () => isUpdating && location.reload());
