import { useEffect, useState } from 'preact/hooks';
import { switchMap, timer } from 'rxjs';
import type { Dialect } from '../generated/graphql';
import { inWorker } from '../in-worker';
import type { Jobs } from '../worker';
import { barAt, Notation, rounded } from './form';

type Chart = ReturnType<Jobs['charts']>[number];

const TYPING_MS = 150;
/** About how many characters fit under the chart. */
const AXIS_LENGTH = 48;

export function Odds({ notation, dialect }: { notation: string; dialect: Dialect | null }) {
  const [shown, setShown] = useState<{ notation: string; charts?: Chart[]; problem?: string }>();
  // One for each result. They outlast a change of notation, so that rolls can be compared.
  const [targets, setTargets] = useState<Record<number, string>>({});
  const [picked, setPicked] = useState(0);

  useEffect(() => {
    const job = timer(TYPING_MS)
      .pipe(switchMap(() => inWorker('charts', notation, dialect)))
      .subscribe({
        next: (charts) => setShown({ notation, charts }),
        error: ({ message }: Error) => setShown({ notation, problem: forPlayers(message) }),
      });
    return () => job.unsubscribe();
  }, [notation, dialect]);

  const isBusy = shown?.notation !== notation;
  const charts = shown?.charts ?? [];
  const at = picked < charts.length ? picked : 0;
  return (
    <section class="card odds" aria-label="Odds" aria-busy={isBusy}>
      <div class="row">
        <h2 class="grow">Odds{isBusy && ': working…'}</h2>
        {charts.length > 1 && (
          <select
            aria-label="Result"
            value={at}
            onChange={({ currentTarget }) => setPicked(currentTarget.selectedIndex)}
          >
            {charts.map((_, index) => (
              <option value={index}>Result {index + 1}</option>
            ))}
          </select>
        )}
      </div>
      {charts[at] && (
        <BarChart
          key={shown!.notation}
          {...charts[at]}
          chosen={targets[at]}
          onChosen={(total) => setTargets({ ...targets, [at]: total })}
        />
      )}
      {shown?.problem && (
        <p>
          No odds: <Notation text={shown.problem} />
        </p>
      )}
    </section>
  );
}

function BarChart(props: Chart & { chosen?: string; onChosen: (total: string) => void }) {
  const { bars, first, last, isWhole, mean, minimum, maximum, chances, chosen, onChosen } = props;
  const [hovered, setHovered] = useState<string>();
  const target = hovered ?? chosen ?? String(Math.round(mean));

  // A chance can be too near to 0 or 1 for a number to tell, so the range says what is certain.
  function chanceOfAtLeast(wanted: number): string {
    if (wanted <= (minimum ?? -Infinity)) return '100%';
    if (wanted > (maximum ?? Infinity)) return '0%';
    const chance = chances.find(({ total }) => total >= wanted)?.atLeast ?? 0;
    if (chance < 0.0001) return 'under 0.01%';
    return chance > 0.9999 ? 'over 99.99%' : `${rounded(100 * chance, 2)}%`;
  }

  function choose(total: string): void {
    onChosen(total);
    setHovered(undefined);
  }

  const totalAt = (event: MouseEvent) => String(bars[barAt(event, bars.length)]!.total);

  const labelLength = Math.max(String(first).length, String(last).length) + 1;
  const step = Math.ceil((bars.length * labelLength) / AXIS_LENGTH);
  const labelAt = (at: number) =>
    at === bars.length - 1 ? last : at % step === 0 && at + step < bars.length && bars[at]!.total;

  return (
    <>
      <div
        class="chart"
        aria-hidden
        // A finger that moves is scrolling the page, so only its tap counts.
        onClick={(event) => choose(totalAt(event))}
        onPointerMove={(event) => event.pointerType === 'mouse' && setHovered(totalAt(event))}
        onPointerLeave={() => setHovered(undefined)}
      >
        {bars.map(({ total, height }, at) => (
          <div
            class={total >= Number(target) ? 'reached' : ''}
            style={{ height: `${100 * height}%` }}
          >
            <span>{labelAt(at)}</span>
          </div>
        ))}
      </div>
      <div class="row">
        <label class="row">
          At least
          <input
            type="number"
            value={target}
            onInput={(event) => choose(event.currentTarget.value)}
          />
        </label>
        <output>{target && chanceOfAtLeast(Number(target))}</output>
      </div>
      <p>
        From {first} to {last}
        {!isWhole && ', with rarer totals not drawn'}. The average is {rounded(mean, 3)}.
      </p>
    </>
  );
}

/** The library advises a simulation, which this page does not have. */
const forPlayers = (message: string) =>
  /simulation/.test(message)
    ? 'they would take too long to work out. It can still be rolled.'
    : message;
