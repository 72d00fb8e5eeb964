import { useEffect, useRef, useState } from 'preact/hooks';
import { fetchEarlierRolls, isRoll } from '../follow';
import { Entry, resultsOf } from './entry';
import { Button, count } from './form';
import { useSeated } from './seated';

/** On a phone the log scrolls with the page, so it starts short, to keep the rest within reach. */
const ROLLS_ON_A_PHONE = 6;
const AIMING_MS = 1_500;

export function Log() {
  const { client, viewer, table, isHost, ownRoll = 0 } = useSeated();
  const { entries } = table.log;
  const latest = entries.at(-1);
  const end = latest?.sequence ?? 0;
  const [length, setLength] = useState(() =>
    matchMedia('(width < 44rem)').matches ? ROLLS_ON_A_PHONE : Infinity,
  );
  const [pick, setPick] = useState<{ sequence: number; dieNumbers: number[] }>();
  const [isAiming, aim] = useAiming();
  const [top, isTopInView] = useInView();

  // New rolls would push the others down, so they wait while someone is aiming at one of those.
  const shownThrough = useRef(end);
  const isStill = isAiming || Boolean(pick?.dieNumbers.length);
  shownThrough.current = Math.max(shownThrough.current, isStill ? ownRoll : end);
  const seenThrough = useRef(end);
  if (isTopInView) seenThrough.current = shownThrough.current;
  const unseenCount = end - Math.max(seenThrough.current, ownRoll);

  const shown = entries.filter(({ sequence }) => sequence! <= shownThrough.current).slice(-length);
  const earlierCount = (shown[0]?.sequence ?? 1) - 1;
  const rerolls = new Map(entries.filter(isRoll).map((roll) => [roll.rerollOf, roll.sequence!]));
  const mayReroll = isHost || (viewer.role === 'PLAYER' && table.playersMayReroll);
  const news = latest && (
    <>
      <bdi>{latest.seat!.name}</bdi> rolled {isRoll(latest) ? resultsOf(latest) : 'in secret'}
    </>
  );

  function showNew(): void {
    setPick(undefined);
    aim(null);
    top.current!.scrollIntoView({ block: 'center' });
  }

  function showEarlier(): void {
    setLength(Infinity);
    if (shown[0] === entries[0]) fetchEarlierRolls(client, table.log).catch(console.warn);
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

function useInView() {
  const element = useRef<HTMLDivElement>(null);
  const [isInView, setInView] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((all) => setInView(all.at(-1)!.isIntersecting));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return [element, isInView] as const;
}

/** The log is one stop for Tab. Left and right go from button to button, up and down from roll to roll. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step) return;
  const rowOf = (element?: Element) => element?.closest('li');
  const focused = event.target as HTMLElement;
  const all = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('li button')];
  const isVertical = /Up|Down/.test(event.key);
  const stops = isVertical ? all.filter((button, at) => rowOf(button) !== rowOf(all[at - 1])) : all;
  const at = stops.findIndex((stop) =>
    isVertical ? rowOf(stop) === rowOf(focused) : stop === focused,
  );
  const next = stops[at + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
