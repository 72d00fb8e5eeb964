import { useEffect, useRef, useState } from 'preact/hooks';
import { RevealSecretDocument } from '../generated/graphql';
import { type Report, verify } from '../witness';
import { Button, count, Feedback } from './form';
import { useSeated } from './seated';
import { useAction, useDoneOnChange } from './use-action';

const MAX_LISTED = 5;

export function FairPlay() {
  const { client, viewer, table, isHost } = useSeated();
  const [check, setCheck] = useState<{ replaced?: string }>();
  const [report, setReport] = useState<Report | 'failed'>();

  // A new commitment mostly means that the old secret is out, so there is more to check.
  const commitment = useRef(table.commitment);
  useEffect(() => {
    if (commitment.current !== table.commitment) setCheck({ replaced: commitment.current });
    commitment.current = table.commitment;
  }, [table.commitment]);

  useEffect(() => {
    if (!check) return;
    let isLatest = true;
    setReport(undefined);
    void verify(client, viewer.id)
      .catch(() => 'failed' as const)
      .then((result) => isLatest && setReport(result));
    return () => void (isLatest = false);
  }, [check]);

  return (
    <section class="card fair-play" aria-label="Fair play">
      <h2>Fair play</h2>
      <div class="row wrap">
        <Button onPress={() => setCheck({})}>Verify</Button>
        {isHost && <Publish includingHidden={false} />}
        {isHost && <Publish includingHidden />}
      </div>
      <div role="status">
        {check && !report && <p>Checking the log…</p>}
        {report === 'failed' && (
          <p class="problem">The log could not be read in full, so nothing was checked.</p>
        )}
        {typeof report === 'object' && (
          <>
            {report.published.includes(check!.replaced!) && <p>A host has published the secret.</p>}
            {report.problems.length > 0 ? <Faults {...report} /> : <Proof {...report} />}
          </>
        )}
      </div>
      <details>
        <summary>Hashes to compare with other players</summary>
        <p>
          Commitment <code>{table.commitment}</code>
          Commitment for hidden rolls <code>{table.hiddenCommitment}</code>
          Hash of the log up to #{table.size.totalCount} <code>{table.logHash ?? 'none yet'}</code>
        </p>
      </details>
    </section>
  );
}

function Publish({ includingHidden }: { includingHidden: boolean }) {
  const { client, table } = useSeated();
  const action = useAction(client, RevealSecretDocument);
  useDoneOnChange(action, includingHidden ? table.hiddenCommitment : table.commitment);
  const label = includingHidden
    ? 'Publish both secrets, and open hidden rolls'
    : 'Publish the secret';
  const publish = () =>
    (!includingHidden || confirm('This opens every hidden roll to everyone. Go on?')) &&
    action.run(label, { includingHidden });
  return (
    <>
      <Button class={includingHidden ? 'plain' : ''} onPress={publish}>
        {label}
      </Button>
      <Feedback action={action} />
    </>
  );
}

const rolls = (number: number) => count(number, 'roll');

function listOf(sequences: number[]): string {
  const listed = sequences
    .slice(0, MAX_LISTED)
    .map((sequence) => `#${sequence}`)
    .join(', ');
  return sequences.length > MAX_LISTED
    ? `${listed} and ${sequences.length - MAX_LISTED} more`
    : listed;
}

function Proof(report: Report) {
  const { rollCount, verified, awaitingSecret, hidden, beforeChain, pinnedThrough } = report;
  const { verdict, remarks, committedInAdvance, isSecretWithheld } = report;
  const madeSince = Math.max(0, useSeated().table.size.totalCount - rollCount);
  if (rollCount === 0) return <p>There are no rolls to check yet.</p>;
  const unwitnessed = rollCount - committedInAdvance;
  const findings = [
    madeSince && `${rolls(madeSince)} made since this check.`,
    isSecretWithheld &&
      'The server has replaced a secret without publishing it, as it does after a restore. Ask a host to publish.',
    verified && `${rolls(verified)} worked out again from a published secret, with the same dice.`,
    awaitingSecret &&
      `${rolls(awaitingSecret)} awaiting a secret: the dice can be checked once a host publishes it. Rolls made hidden have the second secret.`,
    hidden && `${rolls(hidden)} hidden from you, and checked only as a link in the log.`,
    pinnedThrough &&
      `From #${beforeChain + 1} to #${pinnedThrough}, no roll was changed, dropped or moved after this page saw the log.`,
    committedInAdvance &&
      `${rolls(committedInAdvance)} made after this page saw the commitment, so the server had already fixed its secret.`,
    unwitnessed &&
      `${rolls(unwitnessed)} made before this page saw the commitment. A player who was here can vouch for it.`,
    ...remarks.map(({ message, sequences }) => `${message}: ${listOf(sequences)}.`),
  ];
  return (
    <>
      {verdict === 'verified' && madeSince === 0 && !isSecretWithheld ? (
        <strong class="proved">Every roll is proved.</strong>
      ) : (
        <strong class="unproved">
          {verified} of {rolls(rollCount + madeSince)} proved. No fault found so far.
        </strong>
      )}
      <ul>
        {findings.filter(Boolean).map((finding) => (
          <li>{finding}</li>
        ))}
      </ul>
      <p>Whoever runs the server knows its secrets, so this cannot vouch for their own rolls.</p>
    </>
  );
}

function Faults({ problems }: Report) {
  return (
    <div class="problem">
      <strong>This log cannot be trusted.</strong>
      <ul>
        {problems.slice(0, MAX_LISTED).map(({ sequence, message }) => (
          <li>
            {sequence === null ? 'The log' : `Roll #${sequence}`}: {message}.
          </li>
        ))}
        {problems.length > MAX_LISTED && <li>And {problems.length - MAX_LISTED} more.</li>}
      </ul>
    </div>
  );
}
