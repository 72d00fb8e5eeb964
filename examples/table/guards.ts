// A control must do what its user meant, once, and to the thing that they aimed at.

/** About how long a person takes to see that something has moved. */
const REACTION_MS = 700;

/** A key that is held down repeats, and each repeat would press the button or send the form. */
export function ignoreHeldEnter(): void {
  addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && event.repeat) event.preventDefault();
  });
}

/** A row that has just moved or appeared takes no click: that was meant for the one there before. */
export function ignoreClicksOnMovedRows(): void {
  const tops = new WeakMap<Element, number>();
  new MutationObserver(() => {
    const rows = [...document.querySelectorAll<HTMLElement>('.rows > li')];
    for (const row of rows.filter((row) => tops.get(row) !== row.offsetTop)) {
      tops.set(row, row.offsetTop);
      row.animate({ pointerEvents: ['none', 'none'] }, REACTION_MS);
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}
