import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { isRoll, type Roll } from '../follow';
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
  const { follower, viewer, table, isHost, nameOf, ownRoll } = useSeated();
  const element = useRef<HTMLLIElement>(null);
  const { seat, rolledBy } = entry;
  const sequence = entry.sequence!;
  const roll = isRoll(entry) ? entry : undefined;
  const hasManyResults = roll && roll.totals.length > 3;
  const isMine = seat!.id === viewer.id && viewer.role !== 'SPECTATOR';

  // revealCount says that some roll was opened, but not which. If the request fails for good, the
  // seat is lost, and the subscriptions report that.
  useEffect(() => {
    if (entry.isHidden && table.revealCount > 0) follower.refetch(sequence).catch(console.warn);
  }, [entry.isHidden, table.revealCount]);

  useLayoutEffect(() => {
    if (sequence !== ownRoll) return;
    // Whoever rerolled by keyboard goes on from the new roll.
    if (document.activeElement?.closest('.log')) element.current!.focus({ preventScroll: true });
    // As much of the roll as fits, and its total in any case.
    element.current!.scrollIntoView({ block: 'nearest' });
    element.current!.querySelector('.total')!.scrollIntoView({ block: 'nearest' });
  }, [sequence === ownRoll]);

  const mayReroll = isHost || (isMine && table.playersMayReroll);

  return (
    <li ref={element} tabIndex={-1} class={sequence === ownRoll ? 'own' : ''}>
      <div class="headline">
        <div class="grow">
          <span class="sequence">#{sequence}</span> <bdi class="name">{nameOf(seat!)}</bdi>{' '}
          {roll?.note && <bdi class="note">{roll.note}</bdi>} <Time at={entry.createdAt} />{' '}
          {rolledBy && (
            <span class="tag notable">
              Rolled by <bdi>{nameOf(rolledBy)}</bdi> for <bdi>{nameOf(seat!)}</bdi>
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
        <Dice
          roll={roll}
          picking={mayReroll && !rerolledAs && !roll.sourceId ? picking : undefined}
        />
      )}
      {roll && <Subtotals roll={roll} />}
      {roll?.isHidden && (isHost || isMine) && <Reveal roll={roll} />}
    </li>
  );
}

function Reveal({ roll }: { roll: Roll }) {
  const { client, nameOf } = useSeated();
  const action = useAction(client, RevealRollDocument);
  const sequence = roll.sequence!;
  const name = `#${sequence}, ${nameOf(roll.seat!)}'s ${resultsOf(roll)}${roll.note ? ` for "${roll.note}"` : ''}`;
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

/** In `1d20+5[attack]` the label is on the 5 alone, which must not look like what was rolled. */
function Subtotals({ roll: { subtotals, totals, dice } }: { roll: Roll }) {
  if (dice.every(({ label }) => label === null)) return null;
  const isBonus = (label?: string | null) => !dice.some((die) => die.label === label);
  // What has no label, added up over several results, means nothing.
  const shown = subtotals.filter(({ label }) => label !== null || totals.length === 1);
  return (
    <div class="subtotals">
      {totals.length > 1 && <p>In all</p>}
      {shown.map(({ label, total }) => (
        <span class="tag">
          <bdi>{label ?? 'other'}</bdi> <b>{isBonus(label) && total > 0 ? `+${total}` : total}</b>
        </span>
      ))}
    </div>
  );
}
