import { useEffect, useRef, useState } from 'preact/hooks';
import { FacesDocument, type FacesQuery } from '../generated/graphql';
import { count } from './form';
import { useSeated } from './seated';

type Seat = NonNullable<FacesQuery['viewer']>['table']['seats'][number];
type Row = Seat['statistics'][number];

const REFRESH_MS = 1_000;
const MAX_LABELS = 12;

/** How often each player has had each face, beside what fair dice give on average. */
export function Faces() {
  const { client, table } = useSeated();
  const [seats, setSeats] = useState<Seat[]>([]);
  const [chosen, setChosen] = useState<number>();
  // However busy the table, one request at a time, with a pause after it.
  const [isResting, setResting] = useState(false);
  const fetchedAt = useRef<number>(0);

  useEffect(() => {
    if (isResting || fetchedAt.current === table.size.totalCount) return;
    fetchedAt.current = table.size.totalCount;
    setResting(true);
    void client
      .query({ query: FacesDocument, fetchPolicy: 'no-cache' })
      .then(({ data }) => setSeats(data!.viewer!.table.seats), console.warn)
      .then(() => setTimeout(setResting, REFRESH_MS, false));
  }, [table.size.totalCount, isResting]);

  const rows = seats.flatMap(({ id, name, statistics }) =>
    statistics.map((row) => ({ id, name, ...row })),
  );
  if (rows.length === 0) return null;
  const sizes = [...new Set(rows.map(({ sides }) => sides))].sort((a, b) => a - b);
  const sides = chosen ?? rows.reduce((most, row) => (row.count > most.count ? row : most)).sides;
  const shown = rows.filter((row) => row.sides === sides);

  return (
    <section class="card faces" aria-label="Faces">
      <div class="row">
        <h2 class="grow">Faces</h2>
        <select
          aria-label="Die"
          value={sides}
          onChange={({ currentTarget }) => setChosen(Number(currentTarget.value))}
        >
          {sizes.map((size) => (
            <option value={size}>d{size}</option>
          ))}
        </select>
      </div>
      {shown.map((row) => (
        <Tallies key={row.id} {...row} />
      ))}
      <p>
        Open rolls only. The line is what fair dice are expected to give, with an average of{' '}
        {shown[0]?.expectedMean}. A few dozen dice stray far from it.
      </p>
    </section>
  );
}

function Tallies({ name, sides, count: dice, mean, tallies }: Row & { name: string }) {
  const expected = dice / sides;
  const highest = Math.max(...tallies.map((tally) => tally.count));
  const height = (times: number) => `${(100 * times) / highest}%`;
  const counts = tallies.map((tally) => `${tally.total}: ${count(tally.count, 'time')}`);
  return (
    <figure>
      <figcaption>
        <bdi class="name">{name}</bdi> {count(dice, 'die', 'dice')}, average{' '}
        {Number(mean.toFixed(2))}
      </figcaption>
      <div class="bars" role="img" aria-label={counts.join(', ')}>
        {tallies.map((tally, at) => (
          <div title={counts[at]} style={{ height: height(tally.count) }}>
            <span>{tally.total % Math.ceil(sides / MAX_LABELS) === 0 && tally.total}</span>
          </div>
        ))}
        <hr style={{ bottom: height(expected) }} />
      </div>
    </figure>
  );
}
