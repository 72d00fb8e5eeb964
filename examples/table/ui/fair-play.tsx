import { useEffect, useRef, useState } from 'preact/hooks';
import { isRoll } from '../follow';
import { RevealSecretDocument } from '../generated/graphql';
import { type Report, verify } from '../journal';
import { Button, count, Feedback } from './form';
import { useSeated } from './seated';
import { useAction } from './use-action';
import { useFresh } from './use-fresh';

const MAX_LISTED = 5;
const TOO_LATE =
  'a hidden roll was made after you pressed it. Nothing was opened: press it again to open that roll too.';

export function FairPlay() {
  const { table, isHost } = useSeated();
  const [presses, setPresses] = useState(0);
  const publishedAtFirst = useRef(table.publishedSecrets.length);
  const hasPublished = table.publishedSecrets.length > publishedAtFirst.current;

  return (
    <section class="card fair-play" aria-label="Fair play">
      <h2>Fair play</h2>
      <div class="row wrap">
        <Button onPress={() => setPresses(presses + 1)}>Verify</Button>
        {isHost && <Publish includingHidden={false} />}
        {isHost && <Publish includingHidden />}
      </div>
      {hasPublished && <p>A host has published a secret.</p>}
      {(presses > 0 || hasPublished) && <Check key={presses} />}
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
  const { client, entries } = useSeated();
  const action = useAction(client, RevealSecretDocument);
  const label = includingHidden
    ? 'Publish both secrets, and open hidden rolls'
    : 'Publish the secret';
  // However late the request arrives, it opens no roll that was made after the button was pressed.
  const throughSequence = includingHidden ? (entries.at(-1)?.sequence ?? 0) : null;
  const publish = () =>
    (!includingHidden || confirm('This opens every hidden roll so far to everyone. Go on?')) &&
    action.run(label, { includingHidden, throughSequence });
  return (
    <>
      <Button class={includingHidden ? 'plain' : ''} onPress={publish}>
        {label}
      </Button>
      <Feedback action={action} advice={{ throughSequence: TOO_LATE }} />
    </>
  );
}

/** Checks the log, and again whenever a roll is made or opened, or a secret published. */
function Check() {
  const { client, viewer, table, entries } = useSeated();
  const { size, revealCount, commitment, hiddenCommitment } = table;
  const version = [size.totalCount, revealCount, commitment, hiddenCommitment].join();

  const checked = useFresh(async () => {
    const shown = new Map(entries.filter(isRoll).map((roll) => [roll.sequence!, roll.breakdown]));
    return { version, report: await verify(client, viewer.id, shown).catch(() => undefined) };
  }, version);

  const report = checked?.report;
  const isLatest = checked?.version === version;
  return (
    <>
      <div role="status">
        {checked ? <Verdict report={report} isLatest={isLatest} /> : <p>Checking the log…</p>}
      </div>
      {report && (
        <>
          <p>{isLatest ? 'This is up to date.' : 'Checking again…'}</p>
          {report.problems.length > 0 ? <Faults {...report} /> : <Proof {...report} />}
          <Files {...report} />
        </>
      )}
    </>
  );
}

function Verdict({ report, isLatest }: { report?: Report; isLatest: boolean }) {
  if (!report)
    return <p class="problem">The log could not be read in full, so nothing was checked.</p>;
  const { problems, verdict, verified, log } = report;
  if (problems.length > 0) return <strong class="problem">This log cannot be trusted.</strong>;
  if (log.rollCount === 0) return <p>There are no rolls to check yet.</p>;
  return verdict === 'verified' && isLatest ? (
    <strong class="proved">Every roll is proved.</strong>
  ) : (
    <strong class="unproved">
      {verified} of {rolls(log.rollCount)} proved. No fault found so far.
    </strong>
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
  const { verified, awaitingSecret, hidden, beforeChain, pinnedThrough, doubts, remarks } = report;
  const findings = [
    verified &&
      `${rolls(verified)} worked out again, with the same dice, from a secret that was fixed beforehand.`,
    awaitingSecret &&
      `${rolls(awaitingSecret)} awaiting a secret: the dice can be checked once a host publishes it. Rolls made hidden have the second secret.`,
    hidden && `${rolls(hidden)} hidden, and checked only as a link in the log.`,
    pinnedThrough &&
      `From #${beforeChain + 1} to #${pinnedThrough}, no roll was changed, dropped or moved after this page saw the log.`,
    ...[...doubts, ...remarks].map(({ message, sequences }) =>
      sequences.length > 0 ? `${listOf(sequences)}: ${message}.` : `${message}.`,
    ),
  ];
  return (
    <>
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
    <ul class="problem">
      {problems.slice(0, MAX_LISTED).map(({ sequence, message }) => (
        <li>
          {sequence === null ? 'The log' : `Roll #${sequence}`}: {message}.
        </li>
      ))}
      {problems.length > MAX_LISTED && <li>And {problems.length - MAX_LISTED} more.</li>}
    </ul>
  );
}

/** Both files are of one moment: a journal that was saved later would find the log cut short. */
function Files({ log, journal }: Report) {
  const [files, setFiles] = useState<{ name: string; url: string }[]>([]);
  useEffect(() => () => files.forEach(({ url }) => URL.revokeObjectURL(url)), [files]);

  const fileOf = ([kind, content]: [string, object]) => ({
    name: `${kind}-${log.rollCount}.json`,
    url: URL.createObjectURL(new Blob([JSON.stringify(content)], { type: 'application/json' })),
  });
  return (
    <>
      <Button class="plain" onPress={() => setFiles(Object.entries({ log, journal }).map(fileOf))}>
        Save the log and your journal
      </Button>
      {files.length > 0 && (
        <>
          <div class="row wrap">
            {files.map(({ name, url }) => (
              <a href={url} download={name}>
                {name}
              </a>
            ))}
          </div>
          <p>
            Save both, and check them without this page:
            <code>
              graphql-dice verify {files[0]!.name} --journal {files[1]!.name}
            </code>
          </p>
        </>
      )}
    </>
  );
}
