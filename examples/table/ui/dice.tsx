import { useState } from 'preact/hooks';
import type { Roll } from '../follow';
import { RerollDocument } from '../generated/graphql';
import { Button, count, Feedback, Notation } from './form';
import { useSeated } from './seated';
import { useAction } from './use-action';

const MAX_DICE = 30;

export interface Picking {
  /** The numbers of this roll's dice that are picked for a reroll. */
  picked: number[];
  onPicked: (dieNumbers: number[]) => void;
}

/** A roll's dice, kept ones first. Where it may be rerolled, each die is a button that picks it. */
export function Dice(props: Picking & { roll: Roll; mayReroll: boolean }) {
  const { roll, mayReroll, picked, onPicked } = props;
  const { client, showOwnRoll } = useSeated();
  const [showsAll, setShowsAll] = useState(false);
  const action = useAction(client, RerollDocument, (data) => showOwnRoll(data.roll!));
  const sequence = roll.sequence!;

  const dice = numbered(roll.dice).sort((a, b) => Number(b.isKept) - Number(a.isKept));
  const moreCount = showsAll ? 0 : Math.max(0, dice.length - MAX_DICE);

  function toggle(dieNumber: number): void {
    const others = picked.filter((number) => number !== dieNumber);
    onPicked(others.length < picked.length ? others : [...picked, dieNumber]);
  }

  function reroll(): void {
    action.run(`Reroll of #${sequence}`, { sequence, dieNumbers: picked, note: roll.note });
    onPicked([]);
  }

  return (
    <>
      <div class="dice">
        {dice.slice(0, dice.length - moreCount).map((die) => {
          const face = die.faceName ?? die.value;
          const marks = [
            !die.isKept && 'dropped',
            die.isExploded && 'exploded',
            die.isHeld && 'held',
            die.isSuccess && 'success',
            die.isFailure && 'failure',
            !die.isOrdinary && 'unusual',
          ].filter(Boolean);
          const description = [`d${die.sides}: ${face}`, ...marks].join(', ');
          const looks = {
            class: ['die', ...marks].join(' '),
            title: description,
            'aria-label': description,
          };
          return mayReroll ? (
            <button
              {...looks}
              tabIndex={-1}
              aria-pressed={picked.includes(die.dieNumber)}
              onClick={() => toggle(die.dieNumber)}
            >
              <bdi>{face}</bdi>
            </button>
          ) : (
            <span {...looks} role="img">
              <bdi>{face}</bdi>
            </span>
          );
        })}
        {moreCount > 0 && (
          <Button tabIndex={-1} onPress={() => setShowsAll(true)}>
            {moreCount} more
          </Button>
        )}
        {mayReroll && picked.length > 0 && (
          <Button class="primary" onPress={reroll}>
            Reroll {count(picked.length, 'die', 'dice')}
          </Button>
        )}
      </div>
      {/* Once the log has the reroll, a lost response no longer matters. */}
      {mayReroll && <Feedback action={action} />}
      <p class={moreCount > 0 ? 'breakdown short' : 'breakdown'}>
        <Notation text={roll.breakdown} />
      </p>
    </>
  );
}

/** `reroll` knows a chain of rerolls and explosions by its first die, so they share its number. */
function numbered(dice: Roll['dice']) {
  let dieNumber = 0;
  return dice.map((die, at) => {
    const previous = dice[at - 1];
    if (!previous?.isRerolled && !previous?.isExploded) dieNumber = at + 1;
    return { ...die, dieNumber };
  });
}
