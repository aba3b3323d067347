// Makes a click do one thing, once.

/** A further click of a double or triple click repeats nothing, and presses nothing that the first has put under
 * the pointer. Only controls with `data-repeats` take every click. */
export function ignoreSecondClicks() {
  /** @type {Element | null} */
  let last = null;
  const judge = (/** @type {MouseEvent} */ event) => {
    const control = event.target instanceof Element ? event.target.closest("button, a, summary") : null;
    const repeats = control === last && control?.hasAttribute("data-repeats");
    last = control;
    if (event.detail < 2 || !control || repeats) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", judge, { capture: true });
}

/** The same action, which does nothing while it is still under way.
 * @template {unknown[]} A
 * @param {(...given: A) => Promise<unknown>} action */
export function oneAtATime(action) {
  let isBusy = false;
  return async (/** @type {A} */ ...given) => {
    if (isBusy) return;
    isBusy = true;
    await action(...given).finally(() => (isBusy = false));
  };
}
