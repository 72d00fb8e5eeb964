// A control must do what its user meant, once, and to the thing that they aimed at.

/** About how long a person takes to see that something has moved. */
const REACTION_MS = 700;

/** A key that is held down repeats, and each repeat would press the button or send the form. */
export function ignoreHeldEnter(): void {
  addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && event.repeat) event.preventDefault();
  });
}

/** When the control that has the focus goes, its row or card takes it, and not the top of the page. */
export function keepFocus(): void {
  let path: HTMLElement[] = [];
  addEventListener('focusin', (event) => (path = event.composedPath() as HTMLElement[]));

  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const heir = path.find((it) => it.isConnected && it.matches?.('li, .scroller, .card'));
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true });
}

/** A row or card that has just moved takes no click: that was meant for what was there before. */
export function ignoreClicksOnWhatMoved(): void {
  const tops = new WeakMap<Element, number>();

  /** Notes where each is on the screen, and gives those that are somewhere new. */
  const measure = () =>
    [...document.querySelectorAll('.rows > li, .card')].filter((element) => {
      const { top } = element.getBoundingClientRect();
      // A new row takes the place of another, but new cards are a new page.
      const before = tops.get(element) ?? (element.matches('li') ? Infinity : top);
      tops.set(element, top);
      return Math.abs(top - before) > 2;
    });

  function guard(): void {
    for (const moved of measure()) moved.animate({ pointerEvents: ['none', 'none'] }, REACTION_MS);
  }

  // Preact writes an empty text again on each render. That moves nothing, and just after a scroll
  // it would be blamed for the scroll.
  const isChange = ({ type, oldValue, target }: MutationRecord) =>
    type === 'childList' || oldValue !== target.nodeValue;
  const watched = { subtree: true, childList: true, characterDataOldValue: true };
  new MutationObserver((all) => all.some(isChange) && guard()).observe(document.body, watched);
  new ResizeObserver(guard).observe(document.body);
  // Whoever scrolls expects things to move.
  addEventListener('scroll', measure, { capture: true });
}
