import { useEffect, useState } from 'preact/hooks';
import { detailsOf, isOutage, isSeatGone } from '../client';
import { Follower, type Roll, type View } from '../follow';
import { record } from '../journal';
import { namesIn } from '../names';
import { replaceOwnLink, SPARE_NAME } from '../replace-link';
import { markAsGone, savedSeats, saveSeat } from '../saved-seats';
import { tab } from '../storage';
import { Faces } from './faces';
import { FairPlay } from './fair-play';
import { Button, Outage } from './form';
import { Help } from './help';
import { Log } from './log';
import { People } from './people';
import { RollForm } from './roll-form';
import { type Seated, SeatedContext } from './seated';
import { useHiding } from './use-hiding';

export function Table({ token, open }: { token: string; open: (token: string) => void }) {
  const [isLive, setLive] = useState<boolean>();
  const [follower] = useState(() => new Follower(token, setLive));
  const [view, setView] = useState<View>();
  const [failure, setFailure] = useState<Error>();
  const [replacing, setReplacing] = useState<'waiting' | Error>();

  useEffect(() => {
    const following = follower.views().subscribe({
      next: setView,
      error(error: Error) {
        setFailure(error);
        if (isSeatGone(error)) markAsGone(token);
      },
    });
    return () => {
      following.unsubscribe();
      follower.client.stop();
    };
  }, []);

  function replaceLink(): void {
    setReplacing('waiting');
    replaceOwnLink(savedSeatOf(view!, token)).then((newToken) => {
      tab.set('newToken', newToken);
      open(newToken);
    }, setReplacing);
  }

  return (
    <>
      <header>
        <div class="grow">
          <h1>
            <bdi>{view?.table.name ?? 'Dice table'}</bdi>
          </h1>
          {view && !failure && (
            <p>
              <bdi>{namesIn(view)(view.viewer)}</bdi>, {view.viewer.role.toLowerCase()}
            </p>
          )}
        </div>
        {!failure && isLive !== false && (
          <span role="status" class={isLive ? 'tag live' : 'tag'}>
            {isLive ? 'Live' : 'Connecting…'}
          </span>
        )}
        <Button onPress={() => open('')}>Tables</Button>
      </header>
      {!failure && isLive === false && <Outage />}
      {replacing && <Replacing state={replacing} />}
      {failure && !replacing && <Failure error={failure} token={token} />}
      {view && !failure && <Cards view={view} follower={follower} replaceLink={replaceLink} />}
    </>
  );
}

const savedSeatOf = ({ viewer, table }: View, token: string) => ({
  ...viewer,
  token,
  tableName: table.name,
  openedAt: Date.now(),
});

function Cards(props: Pick<Seated, 'follower' | 'replaceLink'> & { view: View }) {
  const { view, follower, replaceLink } = props;
  const { viewer, table } = view;
  const [isSaved, setSaved] = useState(true);
  const [ownRoll, setOwnRoll] = useState<number>();

  useEffect(() => {
    document.title = table.name;
    setSaved(saveSeat(savedSeatOf(view, follower.token)));
  }, [viewer.name, viewer.role, table.name]);

  const seated: Seated = {
    ...view,
    follower,
    client: follower.client,
    isHost: viewer.role === 'HOST',
    nameOf: namesIn(view),
    hiding: useHiding(view),
    recordAs:
      (mutation) =>
      ({ key, ...sent }) =>
        record(viewer.id, (journal) => journal.sending(mutation, { ...sent, idempotencyKey: key })),
    replaceLink,
    ownRoll,
    showOwnRoll(roll: Roll) {
      follower.add(roll);
      setOwnRoll((last = 0) => Math.max(last, roll.sequence!));
    },
  };

  return (
    <SeatedContext.Provider value={seated}>
      {!isSaved && (
        <p class="card notice problem">
          This browser will not save your seat, so it is lost when the tab closes. Keep "Your link"
          somewhere safe.
        </p>
      )}
      {/* In the order that a phone shows them: a browser holds the first card in view still. */}
      <main class="table">
        <div class="column">
          <RollForm />
        </div>
        <Log />
        <div class="column">
          <Help />
          <Faces />
        </div>
        <div class="column last">
          {/* A host who steps down no longer has the others' links. */}
          <People key={viewer.role} />
          <FairPlay />
        </div>
      </main>
    </SeatedContext.Provider>
  );
}

const Replacing = ({ state }: { state: 'waiting' | Error }) =>
  state === 'waiting' ? (
    <p class="card notice" role="status">
      Replacing your link…
    </p>
  ) : (
    <p class="card notice problem" role="alert">
      Your link may not have been replaced:{' '}
      {isOutage(state) ? 'no answer from the server' : state.message}. If you have lost your seat,
      open "{SPARE_NAME}" under Tables, and make yourself a new link.
    </p>
  );

/** The server tells nobody whether it is the link, the seat or the table that it does not know. */
function Failure({ error, token }: { error: Error; token: string }) {
  const saved = savedSeats().find((seat) => seat.token === token);
  return (
    <main class="narrow">
      <div class="card" role="alert">
        {isSeatGone(error) ? (
          <>
            <strong class="problem">
              {saved ? (
                <>
                  The server no longer knows your seat at <bdi>{saved.tableName}</bdi>.
                </>
              ) : (
                'The server does not know this link.'
              )}
            </strong>
            <p>
              If the others can still play, the link was {!saved && 'cut off or '}replaced, or the
              seat removed. Ask a host for a new link.
            </p>
            <p>
              If they cannot, the table was deleted or the server is on another database. Whoever
              runs it may bring it back, or you can start a new one under Tables.
            </p>
          </>
        ) : (
          <p class="problem">
            {detailsOf(error).argument === 'afterSequence'
              ? 'The server has lost rolls that this page saw, as after a restore from a backup.'
              : `This page cannot follow the table: ${error.message}.`}{' '}
            Reload to go on.
          </p>
        )}
      </div>
    </main>
  );
}
