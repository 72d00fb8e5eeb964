import { useEffect, useRef, useState } from 'preact/hooks';
import { isRoll } from '../follow';
import { Entry, resultsOf } from './entry';
import { Button, count } from './form';
import { useSeated } from './seated';

/** On a phone the log scrolls with the page, so it starts short, to keep the rest within reach. */
const ROLLS_ON_A_PHONE = 6;
const ROLLS_AT_FIRST = 50;
const EARLIER_ROLLS = 100;
const AIMING_MS = 1_500;

export function Log() {
  const { follower, viewer, table, entries, isHost, nameOf, ownRoll = 0 } = useSeated();
  const latest = entries.at(-1);
  const end = latest?.sequence ?? 0;
  const [length, setLength] = useState(() =>
    matchMedia('(width < 44rem)').matches ? ROLLS_ON_A_PHONE : ROLLS_AT_FIRST,
  );
  const [pick, setPick] = useState<{ sequence: number; dieNumbers: number[] }>();
  const [isAiming, aim] = useAiming();
  const [top, topIs] = usePlace();

  // New rolls would push the others down, and the oldest off the page, so they wait while someone
  // is aiming at one of those, or reading further down.
  const shownThrough = useRef(end);
  const isStill = isAiming || topIs === 'above' || Boolean(pick?.dieNumbers.length);
  shownThrough.current = Math.max(shownThrough.current, isStill ? ownRoll : end);
  const seenThrough = useRef(end);
  if (topIs === 'in view') seenThrough.current = shownThrough.current;
  const unseenCount = end - Math.max(seenThrough.current, ownRoll);

  const shown = entries.filter(({ sequence }) => sequence! <= shownThrough.current).slice(-length);
  const earlierCount = (shown[0]?.sequence ?? 1) - 1;
  const rerolls = new Map(entries.filter(isRoll).map((roll) => [roll.rerollOf, roll.sequence!]));
  const mayReroll = isHost || (viewer.role === 'PLAYER' && table.playersMayReroll);
  const news = latest && (
    <>
      <bdi>{nameOf(latest.seat!)}</bdi> rolled {isRoll(latest) ? resultsOf(latest) : 'in secret'}
    </>
  );

  function showNew(): void {
    setPick(undefined);
    aim(null);
    top.current!.scrollIntoView({ block: 'center' });
  }

  function showEarlier(): void {
    const longer = shown.length + EARLIER_ROLLS;
    setLength(longer);
    const firstWanted = Math.max(1, shown.at(-1)!.sequence! - longer + 1);
    if (firstWanted < entries[0]!.sequence!) follower.fetchEarlier().catch(console.warn);
  }

  return (
    <section class="card log" aria-label="Log">
      <div class="row">
        <h2 class="grow">Log</h2>
        {latest && mayReroll && <p class="for-pointer">Pick dice to reroll them</p>}
        <p class="for-keyboard">Arrow keys move among the dice and buttons</p>
      </div>
      <p class="spoken" aria-live="polite">
        {news}
      </p>
      <div class="scroller" tabIndex={0} onKeyDown={moveFocus}>
        <div ref={top} />
        {!latest && <p>No rolls yet.</p>}
        <ol
          class="rows"
          onPointerMove={aim}
          onPointerDown={aim}
          onPointerLeave={(event) => event.pointerType === 'mouse' && aim(null)}
        >
          {shown.toReversed().map((entry) => (
            <Entry
              key={entry.id}
              entry={entry}
              rerolledAs={rerolls.get(entry.sequence)}
              picked={pick?.sequence === entry.sequence! ? pick.dieNumbers : []}
              onPicked={(dieNumbers) => setPick({ sequence: entry.sequence!, dieNumbers })}
            />
          ))}
        </ol>
        {earlierCount > 0 && (
          <Button onPress={showEarlier}>Show earlier rolls ({earlierCount})</Button>
        )}
      </div>
      {unseenCount > 0 && (
        <Button class="primary news" onPress={showNew}>
          {count(unseenCount, 'new roll')}: {news}
        </Button>
      )}
    </section>
  );
}

/** True while a pointer moves in the list, or a mouse rests on one of its buttons. */
function useAiming() {
  const [isAiming, setAiming] = useState(false);
  const timer = useRef<number>(undefined);

  function aim(event: PointerEvent | null): void {
    clearInterval(timer.current);
    setAiming(event !== null);
    if (!event) return;
    const list = event.currentTarget as Element;
    const isResting = () => event.pointerType === 'mouse' && list.querySelector('button:hover');
    timer.current = window.setInterval(() => isResting() || aim(null), AIMING_MS);
  }
  return [isAiming, aim] as const;
}

/** Where an element lies, as the page or its list is scrolled. */
function usePlace() {
  const element = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<'above' | 'in view' | 'below'>('in view');
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => {
      const { isIntersecting, boundingClientRect } = changes.at(-1)!;
      const side = boundingClientRect.top < innerHeight / 2 ? 'above' : 'below';
      setPlace(isIntersecting ? 'in view' : side);
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return [element, place] as const;
}

/** The log is one stop for Tab. Left and right go from button to button, up and down from roll to roll. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step) return;
  const rowOf = (element?: Element) => element?.closest('li');
  const focused = event.target as HTMLElement;
  const all = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('li button')];
  const stops = /Up|Down/.test(event.key)
    ? all.filter((it, at) => rowOf(it) !== rowOf(all[at - 1]) && rowOf(it) !== rowOf(focused))
    : all.filter((it) => it !== focused);
  const isAfter = (stop: Element) =>
    focused.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING;
  const next = step > 0 ? stops.find(isAfter) : stops.findLast((stop) => !isAfter(stop));
  if (!next) return;
  event.preventDefault();
  next.focus();
}
