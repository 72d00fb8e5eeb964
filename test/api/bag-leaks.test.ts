// leaks.test.ts compares all that a seat can read. This covers what it could work out from that.
import { verifyLog } from '../../src';
import * as op from '../generated/graphql';
import { upTo } from '../support/scratch';
import { serve } from '../support/server';
import { logOf } from '../support/table-log';

test('no published secret gives a later open draw, from which a hidden one would follow', async () => {
  const host = await (await serve()).startTable();
  const [ann, bob] = [await host.invite('PLAYER', 'Ann'), await host.invite('PLAYER', 'Bob')];
  const items = upTo(52).map((number) => ({ name: `card ${number}` }));
  const { id } = await host.ok(op.CreateBagDocument, { items });
  await host.ok(op.DrawDocument, { id });
  await host.ok(op.DrawDocument, { id, count: 5, hidden: true, forSeatId: ann.seat.id });
  await host.ok(op.DrawDocument, { id, count: 3 });

  const query = `{ viewer { table {
    bags { isCovered itemsLeft { count } } rolls { nodes { sequence proof { secret } } }
  } } }`;
  async function seenByBob() {
    const { bags, rolls } = (await bob.ok(query)).table;
    const log = await logOf(bob);
    return {
      bags,
      withSecret: rolls.nodes.filter(({ proof }) => proof.secret).map(({ sequence }) => sequence),
      exportedDice: log.rolls.map(({ dice }) => dice?.length),
      verdict: verifyLog(log).verdict,
    };
  }
  const covered = { bags: [{ isCovered: true, itemsLeft: null }], exportedDice: [1, undefined, 3] };
  expect(await seenByBob()).toEqual({ ...covered, withSecret: [], verdict: 'unproved' });
  await host.ok(op.RevealSecretDocument);
  expect(await seenByBob()).toEqual({ ...covered, withSecret: [1], verdict: 'unproved' });
  await host.ok(op.RevealAllDocument);
  expect(await seenByBob()).toMatchObject({ withSecret: [1, 2, 3], verdict: 'verified' });
});
