import { useEffect, useState } from 'preact/hooks';
import { connect, isSeatGone } from '../client';
import { StartTableDocument, SummaryDocument, type SummaryQuery } from '../generated/graphql';
import { forgetSeat, markAsGone, type SavedSeat, savedSeats, saveSeat } from '../saved-seats';
import { Button, count, Feedback, Field, Form, Outage, Time } from './form';
import { useAction } from './use-action';

type Open = (token: string) => void;

const MAX_NAMES = 6;

export function Lobby({ open }: { open: Open }) {
  const [seats, setSeats] = useState(savedSeats);
  const [summaries, setSummaries] = useState<Record<string, SummaryQuery['viewer']>>({});
  const [unreached, setUnreached] = useState<Record<string, boolean>>({});
  const reload = () => setSeats(savedSeats());

  useEffect(() => {
    document.title = 'Dice table';
    // The empty token asks as nobody, so that a first visitor also learns of an outage.
    const clients = ['', ...seats.map(({ token }) => token)].map((token) => {
      const report = (is: boolean) => setUnreached((others) => ({ ...others, [token]: is }));
      const client = connect(token, () => report(true));
      void client
        .query({ query: SummaryDocument })
        .then(
          ({ data }) => setSummaries((others) => ({ ...others, [token]: data!.viewer })),
          (error) => isSeatGone(error) && (markAsGone(token), reload()),
        )
        .then(() => report(false));
      return client;
    });
    return () => clients.forEach((client) => client.stop());
  }, []);

  function forget(seat: SavedSeat): void {
    const wayBack =
      (summaries[seat.token]?.role ?? seat.role ?? 'HOST') === 'HOST'
        ? 'If you are its only host, nobody can make you a new link. To keep the table, first open it and copy "Your link".'
        : 'A host can make you a new link.';
    if (!confirm(`Forget ${seat.name}'s seat at ${seat.tableName}? ${wayBack}`)) return;
    forgetSeat(seat);
    reload();
  }

  const living = seats.filter(({ isGone, token }) => !isGone || summaries[token]);
  // A seat that a newer link holds is not lost.
  const lost = seats.filter(
    (seat) => !living.some((it) => it === seat || (it.id && it.id === seat.id)),
  );
  return (
    <main class="narrow">
      <h1>Dice table</h1>
      {Object.values(unreached).includes(true) && <Outage />}
      {living.length > 0 && (
        <section class="card">
          <h2>Your tables</h2>
          <ul class="rows">
            {living.map((seat) => (
              <li key={seat.token}>
                <div class="row">
                  <Button class="grow" onPress={() => open(seat.token)}>
                    <bdi>{seat.tableName}</bdi> as <bdi>{seat.name}</bdi>
                  </Button>
                  <Button class="plain" onPress={() => forget(seat)}>
                    Forget
                  </Button>
                </div>
                <p class="summary">
                  Last opened <Time at={seat.openedAt} />. <Summary of={summaries[seat.token]} />
                </p>
              </li>
            ))}
          </ul>
        </section>
      )}
      {lost.length > 0 && (
        <p>
          The server no longer knows your seat at <Names names={lost.map((it) => it.tableName)} />.
          The link was replaced, the seat removed, or the table is gone from its database.
        </p>
      )}
      <StartTable open={open} />
      {seats.length === 0 && (
        <p>If an invitation brought you here, it was cut off: ask your host for a new link.</p>
      )}
    </main>
  );
}

function Summary({ of: viewer }: { of?: SummaryQuery['viewer'] }) {
  if (!viewer) return null;
  const { rolls, seats } = viewer.table;
  return (
    <>
      {count(rolls.totalCount, 'roll')}, with <Names names={seats.map(({ name }) => name)} />.
    </>
  );
}

const Names = ({ names }: { names: string[] }) => (
  <>
    {names.slice(0, MAX_NAMES).map((name, at) => [at > 0 && ', ', <bdi>{name}</bdi>])}
    {names.length > MAX_NAMES && ` and ${names.length - MAX_NAMES} more`}
  </>
);

function StartTable({ open }: { open: Open }) {
  const [client] = useState(() => connect());
  const [name, setName] = useState('Friday night');
  const [hostName, setHostName] = useState('');
  const action = useAction(client, StartTableDocument, ({ createTable }, sent) => {
    const { token } = createTable!;
    saveSeat({ token, tableName: sent.name, name: sent.hostName, openedAt: Date.now() });
    open(token);
  });

  return (
    <section class="card">
      <h2>Start a table</h2>
      <Form onSubmit={() => action.run(`Start ${name}`, { name, hostName })}>
        <Field
          label="Table name"
          name="name"
          required
          value={name}
          onValue={setName}
          action={action}
        />
        <Field
          label="Your name"
          name="hostName"
          required
          value={hostName}
          onValue={setHostName}
          action={action}
        />
        <Button class="primary">Start</Button>
        <Feedback action={action} fields={{ name, hostName }} />
      </Form>
    </section>
  );
}
