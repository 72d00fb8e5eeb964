import { useEffect, useState } from 'preact/hooks';
import { connect, isSeatGone } from '../client';
import { addToLog, followTable, type Roll, type Viewer } from '../follow';
import { markAsGone, saveSeat } from '../saved-seats';
import { remember } from '../witness';
import { Faces } from './faces';
import { FairPlay } from './fair-play';
import { Button } from './form';
import { Help } from './help';
import { Log } from './log';
import { People } from './people';
import { RollForm } from './roll-form';
import { SeatedContext } from './seated';

export function Table({ token, open }: { token: string; open: (token: string) => void }) {
  const [client] = useState(() => connect(token));
  const [viewer, setViewer] = useState<Viewer>();
  const [isLive, setLive] = useState<boolean>();
  const [isSaved, setSaved] = useState(true);
  const [failure, setFailure] = useState<Error>();
  const [ownRoll, setOwnRoll] = useState<number>();

  useEffect(() => {
    const following = followTable(client, token, setLive).subscribe({
      next(viewer) {
        remember(viewer);
        setViewer(viewer);
      },
      error(error: Error) {
        if (isSeatGone(error)) markAsGone(token);
        setFailure(error);
      },
    });
    return () => {
      following.unsubscribe();
      client.stop();
    };
  }, []);

  useEffect(() => {
    if (!viewer) return;
    const { id, name, role, table } = viewer;
    document.title = table.name;
    setSaved(saveSeat({ token, id, name, role, tableName: table.name, openedAt: Date.now() }));
  }, [viewer?.id]);

  function showOwnRoll(roll: Roll): void {
    addToLog(client, [roll]);
    setOwnRoll((last = 0) => Math.max(last, roll.sequence!));
  }

  return (
    <>
      <header>
        <div class="grow">
          <h1>
            <bdi>{viewer?.table.name ?? 'Dice table'}</bdi>
          </h1>
          {viewer && (
            <p>
              <bdi>{viewer.name}</bdi>, {viewer.role.toLowerCase()}
            </p>
          )}
        </div>
        {!failure && (
          <span role="status" class={isLive === false ? 'outage' : isLive ? 'tag live' : 'tag'}>
            {isLive === false ? OUTAGE : isLive ? 'Live' : 'Connecting…'}
          </span>
        )}
        <Button onPress={() => open('')}>Tables</Button>
      </header>
      {failure && <Failure error={failure} />}
      {viewer && !failure && (
        <SeatedContext.Provider
          value={{
            client,
            token,
            viewer,
            table: viewer.table,
            isHost: viewer.role === 'HOST',
            ownRoll,
            showOwnRoll,
          }}
        >
          {!isSaved && (
            <p class="card problem unsaved">
              This browser will not save your seat, so it is lost when the tab closes. Keep "Your
              link" somewhere safe.
            </p>
          )}
          <main class="table">
            <div class="column">
              <RollForm />
              <Help />
              <Faces />
            </div>
            <Log />
            <div class="column">
              <People />
              <FairPlay />
            </div>
          </main>
        </SeatedContext.Provider>
      )}
    </>
  );
}

const OUTAGE = 'Reconnecting… New rolls will come when the server is back.';

function Failure({ error }: { error: Error }) {
  return (
    <main class="narrow">
      <p class="card problem" role="alert">
        {isSeatGone(error)
          ? 'This link is cut off, or its seat is gone. Ask your host for a new link.'
          : `This page cannot follow the table: ${error.message}. Reload to try again.`}
      </p>
    </main>
  );
}
