import { useMemo, useState } from 'preact/hooks';
import type { Roll } from '../follow';
import { RerollDocument } from '../generated/graphql';
import { partsOf } from '../parts';
import { Button, count, Feedback, Notation } from './form';
import { useSeated } from './seated';
import { useAction } from './use-action';

const MAX_DICE = 30;
const MAX_PARTS = 8;

export interface Picking {
  /** The numbers of this roll's dice that are picked for a reroll. */
  picked: number[];
  onPicked: (dieNumbers: number[]) => void;
}

/** Each result and each named roll, with its own dice. Where it may be rerolled, they are buttons. */
export function Dice({ roll, picking }: { roll: Roll; picking?: Picking }) {
  const [showsAll, setShowsAll] = useState(false);
  const { parts, comment } = useMemo(() => partsOf({ ...roll, dice: numbered(roll.dice) }), [roll]);
  const mostDice = showsAll ? Infinity : MAX_DICE;
  const diceBefore = (at: number) => parts.slice(0, at).flatMap(({ dice }) => dice).length;
  const shown = parts.filter((_, at) => showsAll || (at < MAX_PARTS && diceBefore(at) < MAX_DICE));
  const showAll = (label: string) => (
    <Button tabIndex={-1} onPress={() => setShowsAll(true)}>
      {label}
    </Button>
  );

  return (
    <>
      {shown.map(({ text, dice, name, total }) => (
        <div class={parts.length > 1 ? 'part' : 'part only'}>
          <div class="dice">
            {name && <bdi class="tag pool">{name}</bdi>}
            {dice
              .toSorted((a, b) => Number(b.isKept) - Number(a.isKept))
              .slice(0, mostDice)
              .map((die) => (
                <Die die={die} pool={name} picking={picking} />
              ))}
            {dice.length > mostDice && showAll(`${dice.length - mostDice} more`)}
            <p class={dice.length > mostDice ? 'breakdown short' : 'breakdown'}>
              <Notation text={text} />
            </p>
          </div>
          {roll.totals.length > 1 && !name && <b class="result">{total}</b>}
        </div>
      ))}
      {shown.length < parts.length && showAll(count(parts.length - shown.length, 'more row'))}
      {comment && (
        <p class="breakdown">
          <bdi>{comment}</bdi>
        </p>
      )}
      {/* Once the log has the reroll, a lost response no longer matters. */}
      {picking && <Reroll roll={roll} {...picking} />}
    </>
  );
}

function Die(props: {
  die: ReturnType<typeof numbered>[number];
  pool?: string;
  picking?: Picking;
}) {
  const { die, pool, picking } = props;
  const face = die.faceName ?? die.value;
  const marks = [
    !die.isKept && 'dropped',
    die.isExploded && 'exploded',
    die.isHeld && 'held',
    die.isSuccess && 'success',
    die.isFailure && 'failure',
    !die.isOrdinary && 'unusual',
  ].filter(Boolean);
  const description = [`d${die.sides}: ${face}${pool ? ` in ${pool}` : ''}`, ...marks].join(', ');
  const looks = {
    class: ['die', ...marks].join(' '),
    title: description,
    'aria-label': description,
    children: <bdi>{face}</bdi>,
  };
  if (!picking) return <span {...looks} role="img" />;

  const { picked, onPicked } = picking;
  const isPicked = picked.includes(die.dieNumber);
  const others = picked.filter((number) => number !== die.dieNumber);
  const toggle = () => onPicked(isPicked ? others : [...others, die.dieNumber]);
  return <button {...looks} tabIndex={-1} aria-pressed={isPicked} onClick={toggle} />;
}

function Reroll({ roll, picked, onPicked }: Picking & { roll: Roll }) {
  const { client, viewer, hiding, nameOf, recordAs, showOwnRoll } = useSeated();
  const action = useAction(
    client,
    RerollDocument,
    (data) => showOwnRoll(data.roll!),
    recordAs('reroll'),
  );
  const sequence = roll.sequence!;

  // A reroll is seen by whoever sees the roll, whatever the Hidden box says.
  const isSeenByItsSeat = roll.visibility === 'HIDDEN' && roll.seat!.id !== viewer.id;
  const audience = roll.isHidden ? isSeenByItsSeat && nameOf(roll.seat!) : 'everyone';

  function reroll(): void {
    const warning = `Hidden is ticked, but ${audience} can see #${sequence} and will see its reroll. Go on?`;
    if (hiding.isOn && audience && !confirm(warning)) return;
    action.run(`Reroll of #${sequence}`, { sequence, dieNumbers: picked, note: roll.note });
    onPicked([]);
  }

  return (
    <>
      {picked.length > 0 && (
        <Button class="primary" onPress={reroll}>
          Reroll {count(picked.length, 'die', 'dice')}
        </Button>
      )}
      <Feedback action={action} />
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
