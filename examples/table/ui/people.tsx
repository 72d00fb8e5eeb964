import { useState } from 'preact/hooks';
import {
  InviteDocument,
  ReissueTokenDocument,
  RemoveSeatDocument,
  SetRulesDocument,
} from '../generated/graphql';
import { Button, Checkbox, Feedback, Field, Form } from './form';
import { Link } from './link';
import { useSeated } from './seated';
import { useAction, useDoneOnChange } from './use-action';

type ShowLink = (seatId: string, token: string) => void;

export function People() {
  const { client, follower, viewer, table, isHost } = useSeated();
  const { token } = follower;
  const [tokens, setTokens] = useState<Record<string, string>>({});
  const showLink: ShowLink = (seatId, token) =>
    setTokens((others) => ({ ...others, [seatId]: token }));
  const reissue = useAction(client, ReissueTokenDocument, ({ reissueToken }, { seatId }) =>
    showLink(String(seatId), reissueToken!.token),
  );
  const remove = useAction(client, RemoveSeatDocument);

  return (
    <section class="card people" aria-label="At the table">
      <h2>At the table</h2>
      <ul class="rows">
        {table.seats.map(({ id, name, role }) => (
          <li key={id}>
            <div class="row">
              <span class="grow">
                <bdi class="name">{name}</bdi>{' '}
                {role !== 'PLAYER' && <span class="tag">{role.toLowerCase()}</span>}{' '}
                {id === viewer.id && <span class="tag">you</span>}
              </span>
              {id === viewer.id && (
                <Button class="plain" onPress={() => showLink(id, tokens[id] ? '' : token)}>
                  {tokens[id] ? 'Hide your link' : 'Your link'}
                </Button>
              )}
              {isHost && id !== viewer.id && (
                <>
                  <Button
                    class="plain"
                    aria-label={`New link for ${name}`}
                    onPress={() =>
                      confirm(`Make a new link for ${name}? Their old one will stop working.`) &&
                      reissue.run(`New link for ${name}`, { seatId: id })
                    }
                  >
                    New link
                  </Button>
                  <Button
                    class="plain"
                    aria-label={`Remove ${name}`}
                    onPress={() =>
                      confirm(`Remove ${name} from the table? Their rolls stay in the log.`) &&
                      remove.run(`Remove ${name}`, { id })
                    }
                  >
                    Remove
                  </Button>
                </>
              )}
            </div>
            {tokens[id] && <Link key={tokens[id]} name={name} token={tokens[id]} />}
            {tokens[id] === token && (
              <p>Open it on another device, or keep it safe. Whoever has it can act as you.</p>
            )}
          </li>
        ))}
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
