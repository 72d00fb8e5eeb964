import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { View } from '../follow';
import {
  InviteDocument,
  ReissueTokenDocument,
  RemoveSeatDocument,
  type Role,
  SetRulesDocument,
  UpdateSeatDocument,
} from '../generated/graphql';
import { tab } from '../storage';
import { Button, Checkbox, Feedback, Field, Form } from './form';
import { Link } from './link';
import { useSeated } from './seated';
import { useAction, useDoneOnChange } from './use-action';

type ShowLink = (seatId: string, token: string) => void;

const ROLES: Role[] = ['HOST', 'PLAYER', 'SPECTATOR'];

export function People() {
  const { client, follower, viewer, table, isHost, nameOf, replaceLink } = useSeated();
  const { token } = follower;
  const [tokens, setTokens] = useState(tab.get('newToken') === token ? { [viewer.id]: token } : {});
  useEffect(() => tab.set('newToken', undefined), []);
  const [edited, setEdited] = useState<string>();
  const showLink: ShowLink = (seatId, token) =>
    setTokens((others) => ({ ...others, [seatId]: token }));
  const reissue = useAction(client, ReissueTokenDocument, ({ reissueToken }, { seatId }) =>
    showLink(String(seatId), reissueToken!.token),
  );
  const remove = useAction(client, RemoveSeatDocument);

  function makeLink(id: string, name: string): void {
    if (!confirm(`Make a new link for ${name}? The old one will stop working, on every device.`))
      return;
    if (id === viewer.id) replaceLink();
    else reissue.run(`New link for ${name}`, { seatId: id });
  }

  const removeSeat = (id: string, name: string) =>
    confirm(`Remove ${name} from the table? Their rolls stay in the log.`) &&
    remove.run(`Remove ${name}`, { id });

  return (
    <section class="card people" aria-label="At the table">
      <h2>At the table</h2>
      <ul class="rows">
        {table.seats.map((seat) => {
          const { id, role } = seat;
          const [name, isYou] = [nameOf(seat), id === viewer.id];
          return (
            <li key={id}>
              <div class="row">
                <span class="grow">
                  <bdi class="name">{name}</bdi>{' '}
                  {role !== 'PLAYER' && <span class="tag">{role.toLowerCase()}</span>}{' '}
                  {isYou && <span class="tag">you</span>}
                </span>
                {isYou && (
                  <Button class="plain" onPress={() => showLink(id, tokens[id] ? '' : token)}>
                    {tokens[id] ? 'Hide your link' : 'Your link'}
                  </Button>
                )}
                {(isHost || isYou) && (
                  <Button
                    class="plain"
                    aria-label={`Edit ${name}`}
                    aria-expanded={edited === id}
                    onPress={() => setEdited(edited === id ? undefined : id)}
                  >
                    Edit
                  </Button>
                )}
              </div>
              {edited === id && (
                <EditSeat
                  seat={seat}
                  onSaved={() => setEdited((it) => (it === id ? undefined : it))}
                >
                  {isHost && <Button onPress={() => makeLink(id, name)}>New link</Button>}
                  {isHost && !isYou && <Button onPress={() => removeSeat(id, name)}>Remove</Button>}
                </EditSeat>
              )}
              {tokens[id] && <Link key={tokens[id]} name={name} token={tokens[id]} />}
              {tokens[id] === token && (
                <p>Open it on another device, or keep it safe. Whoever has it can act as you.</p>
              )}
            </li>
          );
        })}
      </ul>
      <Feedback action={reissue} />
      <Feedback action={remove} />
      {isHost && <Invite onInvited={showLink} />}
      {isHost && (
        <div>
          <Rule name="playersMayHide" label="Players may hide rolls" />
          <Rule name="playersMayReroll" label="Players may reroll" />
        </div>
      )}
    </section>
  );
}

function EditSeat(props: {
  seat: View['viewer'];
  onSaved: () => void;
  children: ComponentChildren;
}) {
  const { seat, onSaved, children } = props;
  const { client, viewer, isHost, nameOf } = useSeated();
  // Only what was changed here is sent, so that it undoes nobody else's change.
  const [name, setName] = useState<string>();
  const [role, setRole] = useState<Role>();
  const action = useAction(client, UpdateSeatDocument, onSaved);

  function save(): void {
    const isPromoted = role === 'HOST' && seat.role !== 'HOST';
    const isSteppingDown = role && role !== 'HOST' && seat.id === viewer.id;
    const question =
      (isPromoted && `Make ${nameOf(seat)} a host? They will see every hidden roll.`) ||
      (isSteppingDown && 'Stop being a host? Only another host can undo this.');
    if (question && !confirm(question)) return;
    if (name === undefined && !role) onSaved();
    else action.run(`Change ${nameOf(seat)}`, { id: seat.id, name, role });
  }

  return (
    <Form onSubmit={save}>
      <div class="row fields">
        <Field
          label="Name"
          name="name"
          required
          value={name ?? seat.name}
          onValue={setName}
          action={action}
        />
        {isHost && (
          <div class="field">
            <label for="role">Role</label>
            <select
              id="role"
              value={role ?? seat.role}
              onChange={({ currentTarget }) => setRole(currentTarget.value as Role)}
            >
              {ROLES.map((it) => (
                <option value={it}>{it.toLowerCase()}</option>
              ))}
            </select>
          </div>
        )}
      </div>
      <div class="row wrap">
        <Button class="primary">Save</Button>
        {children}
      </div>
      <Feedback action={action} fields={{ name: name ?? seat.name }} />
    </Form>
  );
}

function Invite({ onInvited }: { onInvited: ShowLink }) {
  const { client } = useSeated();
  const [name, setName] = useState('');
  const action = useAction(client, InviteDocument, ({ createSeat }, sent) => {
    onInvited(createSeat!.seat.id, createSeat!.token);
    // A name typed during the wait is for the next player.
    setName((typed) => (typed === sent.name ? '' : typed));
  });
  return (
    <Form onSubmit={() => action.run(`Invite ${name}`, { name })}>
      <Field
        label="Invite a player"
        name="name"
        placeholder="Their name"
        required
        value={name}
        onValue={setName}
        action={action}
      />
      <Button>Make a link</Button>
      <Feedback action={action} fields={{ name }} />
    </Form>
  );
}

/** It shows the rule as the server has it, and so changes only once the server agrees. */
function Rule({ label, name }: { label: string; name: 'playersMayHide' | 'playersMayReroll' }) {
  const { client, table } = useSeated();
  const action = useAction(client, SetRulesDocument);
  useDoneOnChange(action, table[name]);
  return (
    <>
      <Checkbox
        label={label}
        isOn={table[name]}
        onChange={(isOn) => action.run(label, { [name]: isOn })}
      />
      <Feedback action={action} />
    </>
  );
}
