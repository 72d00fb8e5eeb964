import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { isRoll, refetchEntry, type Roll } from '../follow';
import { type EntryFragment, RevealRollDocument } from '../generated/graphql';
import { Dice, type Picking } from './dice';
import { Button, Feedback, Time } from './form';
import { useSeated } from './seated';
import { useAction } from './use-action';

export const resultsOf = (entry: EntryFragment) => (isRoll(entry) ? entry.totals.join('; ') : '?');

export function Entry({
  entry,
  rerolledAs,
  ...picking
}: Picking & { entry: EntryFragment; rerolledAs?: number }) {
  const { client, viewer, table, isHost, ownRoll } = useSeated();
  const element = useRef<HTMLLIElement>(null);
  const { seat, rolledBy } = entry;
  const sequence = entry.sequence!;
  const roll = isRoll(entry) ? entry : undefined;
  const hasManyResults = roll && roll.totals.length > 3;
  const isMine = seat!.id === viewer.id;

  // revealCount says that some roll was opened, but not which. If the request fails for good, the
  // seat is lost, and the subscriptions report that.
  useEffect(() => {
    if (entry.isHidden && table.revealCount > 0) refetchEntry(client, sequence).catch(console.warn);
  }, [entry.isHidden, table.revealCount]);

  useLayoutEffect(() => {
    if (sequence !== ownRoll) return;
    // As much of the roll as fits, and its total in any case.
    element.current!.scrollIntoView({ block: 'nearest' });
    element.current!.querySelector('.total')!.scrollIntoView({ block: 'nearest' });
  }, [sequence === ownRoll]);

  const mayReroll = isHost || (isMine && table.playersMayReroll);

  return (
    <li ref={element} class={sequence === ownRoll ? 'own' : ''}>
      <div class="headline">
        <div class="grow">
          <span class="sequence">#{sequence}</span> <bdi class="name">{seat!.name}</bdi>{' '}
          {roll?.note && <bdi class="note">{roll.note}</bdi>} <Time at={entry.createdAt} />{' '}
          {rolledBy && (
            <span class="tag notable">
              Rolled by <bdi>{rolledBy.name}</bdi> for <bdi>{seat!.name}</bdi>
            </span>
          )}{' '}
          {roll?.dice.some(({ isOrdinary }) => !isOrdinary) && (
            <span class="tag notable">Not ordinary dice</span>
          )}{' '}
          {entry.visibility !== 'OPEN' && (
            <span class="tag">{entry.isHidden ? 'Hidden' : 'Revealed'}</span>
          )}{' '}
          {roll?.rerollOf && <span class="tag">Reroll of #{roll.rerollOf}</span>}{' '}
          {rerolledAs && <span class="tag">Rerolled as #{rerolledAs}</span>}
        </div>
        <span class={`total ${rerolledAs ? 'replaced' : ''} ${hasManyResults ? 'many' : ''}`}>
          {resultsOf(entry)}
        </span>
      </div>
      {roll && (
        <Dice roll={roll} mayReroll={mayReroll && !rerolledAs && !roll.sourceId} {...picking} />
      )}
      {roll && <Subtotals roll={roll} />}
      {roll?.isHidden && (isHost || isMine) && <Reveal roll={roll} />}
    </li>
  );
}

function Reveal({ roll }: { roll: Roll }) {
  const action = useAction(useSeated().client, RevealRollDocument);
  const sequence = roll.sequence!;
  const name = `#${sequence}, ${roll.seat!.name}'s ${resultsOf(roll)}${roll.note ? ` for "${roll.note}"` : ''}`;
  const reveal = () =>
    confirm(`Reveal ${name}? This cannot be undone.`) &&
    action.run(`Reveal #${sequence}`, { sequence });
  return (
    <>
      <Button tabIndex={-1} onPress={reveal}>
        Reveal to the table
      </Button>
      <Feedback action={action} />
    </>
  );
}

function Subtotals({ roll: { subtotals } }: { roll: Roll }) {
  if (subtotals.every(({ label }) => label === null)) return null;
  return (
    <div class="subtotals">
      {subtotals.map(({ label, total }) => (
        <span class="tag">
          <bdi>{label ?? 'other'}</bdi> <b>{total}</b>
        </span>
      ))}
    </div>
  );
}
