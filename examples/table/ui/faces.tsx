import { useRef, useState } from 'preact/hooks';
import { FacesDocument, type FacesQuery } from '../generated/graphql';
import { barAt, count, rounded } from './form';
import { useSeated } from './seated';
import { useFresh } from './use-fresh';

type Row = NonNullable<FacesQuery['viewer']>['table']['seats'][number]['statistics'][number];

const MAX_LABELS = 12;

/** How often each player has had each face, beside what fair dice give on average. */
export function Faces() {
  const { client, viewer, table, nameOf } = useSeated();
  const fetched = useFresh(() => client.query({ query: FacesDocument }), table.size.totalCount);
  const [chosen, setChosen] = useState<number>();
  const [face, setFace] = useState<number>();
  const shownBefore = useRef<number>(undefined);
  if (table.size.totalCount === 0) return null;

  const counted = fetched?.data?.viewer?.table.seats;
  const rows = table.seats.flatMap((seat) =>
    (counted?.find(({ id }) => id === seat.id)?.statistics ?? []).map((row) => ({ seat, ...row })),
  );
  const sizes = [...new Set(rows.map(({ sides }) => sides))].sort((a, b) => a - b);

  // It opens on the die that you have rolled most, and stays there whatever is rolled next.
  const mostFirst = rows.toSorted((a, b) => b.count - a.count);
  const own = mostFirst.find(({ seat }) => seat.id === viewer.id);
  const wishes = [chosen, shownBefore.current, own?.sides, mostFirst[0]?.sides];
  const sides = (shownBefore.current = wishes.find((size) => size && sizes.includes(size)));
  const shown = rows.filter((row) => row.sides === sides);

  return (
    <section class="card faces" aria-label="Faces">
      <div class="row">
        <h2 class="grow">Faces</h2>
        {sides && (
          <select
            aria-label="Die"
            value={sides}
            onChange={({ currentTarget }) => setChosen(Number(currentTarget.value))}
          >
            {sizes.map((size) => (
              <option value={size}>d{size}</option>
            ))}
          </select>
        )}
      </div>
      {shown.map((row) => (
        <Tallies key={row.seat.id} {...row} name={nameOf(row.seat)} face={face} onFace={setFace} />
      ))}
      {shown[0] && (
        <p>
          Pick a bar for its count. The line is what fair dice give, with an average of{' '}
          {shown[0].expectedMean}. A few dozen dice stray far from it.
        </p>
      )}
      <p>Not counted: hidden rolls, Fate dice, other unusual dice, and dice of over 100 sides.</p>
    </section>
  );
}

function Tallies(props: Row & { name: string; face?: number; onFace: (face: number) => void }) {
  const { name, sides, count: dice, mean, tallies, face, onFace } = props;
  const highest = Math.max(...tallies.map((tally) => tally.count));
  const height = (times: number) => `${(100 * times) / highest}%`;
  const counts = tallies.map((tally) => `${tally.total} came up ${count(tally.count, 'time')}`);
  const pick = (event: MouseEvent) => onFace(barAt(event, sides) + 1);
  return (
    <figure>
      <figcaption>
        <bdi class="name">{name}</bdi> {count(dice, 'die', 'dice')},{' '}
        {(face && counts[face - 1]) || `average ${rounded(mean, 2)}`}
      </figcaption>
      <div
        class="bars"
        role="img"
        aria-label={counts.join(', ')}
        onClick={pick}
        onPointerMove={(event) => event.pointerType === 'mouse' && pick(event)}
        onPointerLeave={() => onFace(0)}
      >
        {tallies.map(({ total, count }) => (
          <div class={total === face ? 'picked' : ''} style={{ height: height(count) }}>
            <span>{total % Math.ceil(sides / MAX_LABELS) === 0 && total}</span>
          </div>
        ))}
        <hr style={{ bottom: height(dice / sides) }} />
      </div>
    </figure>
  );
}
