// Makes a click do one thing, once, and leaves the control under the finger.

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

/** Keeps the control that was last pressed in its place on the screen, though the words above it change. They keep
 * the room that they had, and if they need more, the page scrolls by as much.
 * @param {HTMLElement} main */
export function holdPressedControl(main) {
  /** @type {Element | null} */
  let control = null;
  let place = 0;
  /** How far a control is from the top of the view, however the page or its own list has been scrolled. */
  const placeOf = (/** @type {Element} */ element) =>
    (element.closest(".moves") ?? element).getBoundingClientRect().top + scrollY;

  main.addEventListener("pointerdown", ({ target }) => {
    control = target instanceof Element ? target.closest(":is(.report, .rest) :is(button, label)") : null;
    place = control ? placeOf(control) : 0;
    for (const words of main.querySelectorAll(".caption, .remarks")) {
      const isAbove = control && words.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_FOLLOWING;
      if (words instanceof HTMLElement) words.style.minHeight = isAbove ? `${words.offsetHeight}px` : "";
    }
  });
  new ResizeObserver(() => {
    if (!control?.getClientRects().length) return;
    const shift = placeOf(control) - place;
    place += shift;
    scrollBy(0, shift);
  }).observe(main);
}
