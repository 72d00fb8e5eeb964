import * as op from '../generated/graphql';
import { times, upTo } from '../support/scratch';
import { serve } from '../support/server';

const ROLL = 'mutation ($note: String) { rollNotation(notation: "1d6", note: $note) { sequence } }';

test('a roll that the database refuses leaves no trace, and fails no other', async () => {
  const api = await serve();
  const host = await api.startTable();
  await api.query('create unique index one_of_each_note on rolls (note)');
  await host.ok(ROLL, { note: 'note 5' });

  const answers = await times(10, (at) => host.send(ROLL, { note: `note ${at}` }));
  expect(answers.map(({ errors }) => errors?.[0].extensions.code)).toEqual(
    answers.map((_, at) => (at === 5 ? 'INTERNAL_SERVER_ERROR' : undefined)),
  );
  expect((await host.ok(op.RollNotationDocument)).sequence).toBe(11);
  expect((await host.wholeLog()).map(({ sequence }) => sequence)).toEqual(upTo(11));
});

test('text that means something in JSON, SQL or an array is stored and found as it is', async () => {
  const host = await (await serve()).startTable();
  const keyed = `mutation ($text: String) {
    rollNotation(notation: "1d6", note: $text, idempotencyKey: $text) { id note }
  }`;
  for (const text of ['\\ud800', '\\\\"}],', "'; --", 'NULL', '{a,b}', '$1?']) {
    const [first, retry] = [await host.ok(keyed, { text }), await host.ok(keyed, { text })];
    expect([first.note, retry]).toEqual([text, first]);
  }
});
