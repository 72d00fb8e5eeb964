import { useLayoutEffect, useState } from 'preact/hooks';
import { isRoll, type Roll } from '../follow';
import { type Dialect, RollDocument } from '../generated/graphql';
import { Button, Checkbox, Feedback, Field, Form } from './form';
import { Odds } from './odds';
import { useSeated } from './seated';
import { useAction } from './use-action';

/** The form, and the odds of what is typed in it. */
export function RollForm() {
  const { client, viewer, table, entries, isHost, hiding, recordAs, showOwnRoll } = useSeated();
  const [notation, setNotation] = useState('4d6kh3');
  const [dialect, setDialect] = useState<Dialect | null>(null);
  const [note, setNote] = useState('');
  const hidden = hiding.isOn;
  const action = useAction(
    client,
    RollDocument,
    ({ roll }) => onRolled(roll!),
    recordAs('rollNotation'),
  );
  const mayRoll = viewer.role !== 'SPECTATOR';

  // The log says when a roll is done, as the response to one that counted can be lost.
  const isAskedFor = ({ proof }: Roll) => action.requests.some(({ key }) => key === proof?.nonce);
  const rolled = entries.filter(isRoll).find(isAskedFor);
  useLayoutEffect(() => {
    if (!rolled) return;
    action.drop(rolled.proof!.nonce);
    onRolled(rolled);
  }, [rolled?.id]);

  function onRolled(roll: Roll): void {
    showOwnRoll(roll);
    // A note typed during the wait is for the next roll.
    setNote((typed) => (typed.trim() === roll.note?.trim() ? '' : typed));
  }

  function roll(): void {
    const label = `${hidden ? 'Hidden' : 'Open'} roll of ${notation}`;
    if (mayRoll) action.run(label, { notation, dialect, note: note.trim() ? note : null, hidden });
  }

  const isOpenRollSent = action.requests.some(
    (it) => it.state !== 'refused' && !it.variables.hidden,
  );
  return (
    <>
      <section class="card" aria-label="Roll">
        <Form onSubmit={roll}>
          <Field
            label="Notation"
            name="notation"
            required
            dir="ltr"
            spellcheck={false}
            value={notation}
            onValue={setNotation}
            action={action}
          />
          <div class="row fields">
            {mayRoll && (
              <Field
                label="Note"
                name="note"
                placeholder="What is it for?"
                value={note}
                onValue={setNote}
                action={action}
              />
            )}
            <div class="field">
              <label for="dialect">Dialect</label>
              <select
                id="dialect"
                onChange={({ currentTarget }) =>
                  setDialect((currentTarget.value as Dialect) || null)
                }
              >
                <option value="">None</option>
                <option value="ROLL20">Roll20</option>
                <option value="FOUNDRY">Foundry</option>
                <option value="AVRAE">Avrae</option>
              </select>
            </div>
          </div>
          {mayRoll && (
            <div class="row">
              <Button class="primary grow">Roll</Button>
              {/* It stays while ticked, so that a change of rules never makes a secret roll open. */}
              {(isHost || table.playersMayHide || hidden) && (
                <Checkbox label="Hidden" isOn={hidden} onChange={hiding.set} />
              )}
            </div>
          )}
          <Feedback action={action} fields={{ notation, note }} />
          {hidden && isOpenRollSent && (
            <p class="problem" role="alert">
              The open roll was already sent, and cannot be hidden now. Your next roll will be.
            </p>
          )}
        </Form>
      </section>
      <Odds notation={notation} dialect={dialect} />
    </>
  );
}
