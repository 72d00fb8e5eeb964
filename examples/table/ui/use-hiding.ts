// The Hidden box. A roll that is shown cannot be taken back, so in any doubt the box is ticked.
import { useLayoutEffect, useState } from 'preact/hooks';
import { isKeyOfThisPage } from '../client';
import { isRoll, type View } from '../follow';
import { browser, tab } from '../storage';

export type Hiding = ReturnType<typeof useHiding>;

/** An open reroll was confirmed as an exception, and a host's roll for a seat was not its choice. */
const showsChoice = (entry: View['ownEntries'][number]) =>
  !entry.rolledBy && !(entry.visibility === 'OPEN' && 'rerollOf' in entry && entry.rerollOf);

export function useHiding({ viewer, entries, ownEntries }: View) {
  const storageKey = `dice-hidden:${viewer.id}`;

  // The seat's last roll may be from another tab or device, before this page was opened or since.
  const last = entries.findLast((entry) => entry.seat!.id === viewer.id && showsChoice(entry));
  const { sequence, visibility = 'OPEN' } = last ?? ownEntries.findLast(showsChoice) ?? {};
  const wasHidden = visibility !== 'OPEN';
  const isFromHere = last && isRoll(last) && isKeyOfThisPage(last.proof?.nonce);

  const [isOn, setOn] = useState(() => wasHidden || browser.get(storageKey) === true);
  useLayoutEffect(() => {
    if (wasHidden && !isFromHere) setOn(true);
  }, [sequence]);

  /** Only a tick is stored, and for this tab too, so that no other tab or older page undoes it. */
  function set(isOn: boolean): void {
    setOn(isOn);
    if (!isOn) return browser.remove(storageKey);
    tab.set(storageKey, true);
    browser.set(storageKey, true);
  }

  return { isOn, set };
}
