import { buildDiceSchema } from '../../src/resolvers/schema';
import * as op from '../generated/graphql';
import { until } from '../support/scratch';
import { serve } from '../support/server';

const KEY = 'the-api-key-of-tests';
let open, keyed;
beforeAll(async () => ([open, keyed] = [await serve(), await serve({ apiKey: KEY })]));

const OUTCOMES = { ok: 'ok', '-': 'null', N: 'NOT_FOUND', F: 'FORBIDDEN', U: 'UNAUTHENTICATED' };
// `none` calls a server without a key; `visitor` calls one with a key, and does not send it.
// The die, the roller and the bag are at the table, and `owner` is the player who owns them. `owner` also
// made its first roll, and its second, which is hidden. Players may hide and reroll.
const CALLERS = 'none visitor key spectator player owner host removed otherHost unknown'.split(' ');

const on = (thing) => (table) => ({
  id: table[thing].id,
  to: table.guest.seat.id,
  probabilities: [1, 2],
});
const plain = () => ({});
const hidden = () => ({ hidden: true });
// prettier-ignore
const ROWS = [
  //                                                              none vis key spec play own host rem other unk
  ['die',              op.GetDieDocument,           on('die'),     '-   U   -   ok   ok   ok  ok   U   -     U'],
  ['diceRoller',       op.GetRollerDocument,        on('roller'),  '-   U   -   ok   ok   ok  ok   U   -     U'],
  ['factory',          op.GetFactoryDocument,       on('factory'), '-   U   -   ok   ok   ok  ok   U   -     U'],
  ['odds',             op.GetOddsDocument,          plain,         'ok  U   ok  ok   ok   ok  ok   U   ok    U'],
  ['simulation',       op.SimulateDocument,         plain,         'ok  U   ok  ok   ok   ok  ok   U   ok    U'],
  ['viewer',           op.ViewerDocument,           plain,         '-   U   -   ok   ok   ok  ok   U   ok    U'],
  ['createDie',        op.CreateDieDocument,        plain,         'ok  U   ok  F    ok   ok  ok   U   ok    U'],
  ['createDie',        op.CreateDieDocument,        () => ({ sides: 2, probabilities: [1, 2] }),
                                                                   'ok  U   ok  F    F    F   ok   U   ok    U'],
  ['rollDie',          op.RollDieDocument,          on('die'),     'N   U   N   F    F    ok  ok   U   N     U'],
  ['setProbabilities', op.SetProbabilitiesDocument, on('die'),     'N   U   N   F    F    F   ok   U   N     U'],
  ['giveDie',          op.GiveDieDocument,          on('die'),     'N   U   N   F    F    ok  ok   U   N     U'],
  ['deleteDie',        op.DeleteDieDocument,        on('die'),     'N   U   N   F    F    F   ok   U   N     U'],
  ['createDiceRoller', op.CreateRollerDocument,     plain,         'ok  U   ok  F    ok   ok  ok   U   ok    U'],
  ['rollDiceRoller',   op.RollRollerDocument,       on('roller'),  'N   U   N   F    F    ok  ok   U   N     U'],
  ['giveDiceRoller',   op.GiveRollerDocument,       on('roller'),  'N   U   N   F    F    ok  ok   U   N     U'],
  ['deleteDiceRoller', op.DeleteRollerDocument,     on('roller'),  'N   U   N   F    F    F   ok   U   N     U'],
  ['createFactory',    op.CreateFactoryDocument,    plain,         'ok  U   ok  F    ok   ok  ok   U   ok    U'],
  ['makeDie',          op.MakeDieDocument,          on('factory'), 'N   U   N   F    ok   ok  ok   U   N     U'],
  ['deleteFactory',    op.DeleteFactoryDocument,    on('factory'), 'N   U   N   F    F    F   ok   U   N     U'],
  ['rollNotation',     op.RollNotationDocument,     plain,         'ok  U   ok  F    ok   ok  ok   U   ok    U'],
  ['createTable',      op.CreateTableDocument,      plain,         'ok  U   ok  F    F    F   F    U   F     U'],
  ['createSeat',       op.CreateSeatDocument,       plain,         'F   U   F   F    F    F   ok   U   ok    U'],
  ['removeSeat',       op.RemoveSeatDocument,       on('seat'),    'N   U   ok  F    F    F   ok   U   N     U'],
  ['updateSeat',       op.UpdateSeatDocument,       ({ seat }) => ({ id: seat.id, name: 'New' }),
                                                                   'N   U   ok  F    F    F   ok   U   N     U'],
  ['updateSeat',       op.UpdateSeatDocument,       ({ owner }) => ({ id: owner.seat.id, name: 'New' }),
                                                                   'N   U   ok  F    F    ok  ok   U   N     U'],
  ['updateSeat',       op.UpdateSeatDocument,       ({ owner }) => ({ id: owner.seat.id, role: 'HOST' }),
                                                                   'N   U   ok  F    F    F   ok   U   N     U'],
  ['viewer',           op.SeatsByExternalIdDocument, plain,        '-   U   -   F    F    F   ok   U   ok    U'],
  ['revealSecret',     op.RevealSecretDocument,     plain,         'F   U   F   F    F    F   ok   U   ok    U'],
  ['deleteTable',      op.DeleteTableDocument,      on('table'),   'N   U   ok  F    F    F   ok   U   N     U'],
  ['rollDice',         op.RollDiceDocument,         ({ die }) => ({ ids: [die.id] }),
                                                                   'N   U   N   F    F    ok  ok   U   N     U'],
  ['rollNotation',     op.ThrowDocument,            hidden,        'F   U   F   F    ok   ok  ok   U   ok    U'],
  ['rollDie',          op.ThrowDieDocument,         ({ die }) => ({ id: die.id, hidden: true }),
                                                                   'F   U   F   F    F    ok  ok   U   N     U'],
  ['rollBlind',        op.RollBlindDocument,        plain,         'F   U   F   F    ok   ok  ok   U   ok    U'],
  ['reroll',           op.RerollDocument,           plain,         'F   U   F   F    F    ok  ok   U   ok    U'],
  ['revealRoll',       op.RevealRollDocument,       () => ({ sequence: 2 }),
                                                                   'F   U   F   F    F    ok  ok   U   ok    U'],
  ['revealSecret',     op.RevealAllDocument,        plain,         'F   U   F   F    F    F   ok   U   ok    U'],
  ['setTableRules',    op.SetTableRulesDocument,    () => ({ hide: false }),
                                                                   'F   U   F   F    F    F   ok   U   ok    U'],
  ['reissueToken',     op.ReissueTokenDocument,     on('seat'),    'F   U   ok  F    F    F   ok   U   N     U'],
  ['rollNotation',     op.RollForSeatDocument,      on('seat'),    'F   U   F   F    F    F   ok   U   N     U'],
  ['bag',              op.GetBagDocument,           on('bag'),     '-   U   -   ok   ok   ok  ok   U   -     U'],
  ['createBag',        op.CreateBagDocument,        plain,         'ok  U   ok  F    F    F   ok   U   ok    U'],
  ['drawFromBag',      op.DrawDocument,             on('bag'),     'N   U   N   F    F    ok  ok   U   N     U'],
  ['refillBag',        op.RefillBagDocument,        on('bag'),     'N   U   N   F    F    F   ok   U   N     U'],
  ['giveBag',          op.GiveBagDocument,          on('bag'),     'N   U   N   F    F    ok  ok   U   N     U'],
  ['deleteBag',        op.DeleteBagDocument,        on('bag'),     'N   U   N   F    F    F   ok   U   N     U'],
  ['node',             op.GetNodeDocument,          on('die'),     '-   U   -   ok   ok   ok  ok   U   -     U'],
  ['ensureSeat',       op.EnsureSeatDocument,       plain,         'F   U   ok  F    F    F   F    U   F     U'],
  ['table',            op.GetTableDocument,         plain,         'F   U   ok  F    F    F   F    U   F     U'],
  ['tables',           op.TablesDocument,           plain,         'F   U   ok  F    F    F   F    U   F     U'],
  ['tableChanged',     op.TableChangedDocument,     plain,         'F   U   F   ok   ok   ok  ok   U   ok    U'],
  ['logged',           op.LoggedDocument,           () => ({ after: 0 }),
                                                                   'F   U   F   ok   ok   ok  ok   U   ok    U'],
  ['rolled',           op.RolledDocument,           () => ({ after: 0 }),
                                                                   'F   U   F   ok   ok   ok  ok   U   ok    U'],
];

async function setTable(outsider) {
  const host = await outsider.startTable();
  const [owner, guest] = [await host.invite(), await host.invite()];
  const [bag, die, roller, factory] = await Promise.all([
    host.ok(op.CreateBagDocument),
    owner.ok(op.CreateDieDocument, { sides: 2 }),
    owner.ok(op.CreateRollerDocument),
    owner.ok(op.CreateFactoryDocument),
    owner.ok(op.RollNotationDocument),
    host.ok(op.SetTableRulesDocument, { hide: true, reroll: true }),
  ]);
  await owner.ok(op.ThrowDocument, hidden());
  await host.ok(op.GiveBagDocument, { id: bag.id, to: owner.seat.id });
  return {
    host,
    owner,
    guest,
    bag,
    die,
    roller,
    factory,
    seat: guest.seat,
    table: host.seat.table,
  };
}

async function callerOf(name, { host, owner }, outsider) {
  if (name === 'spectator' || name === 'player') return host.invite(name.toUpperCase());
  if (name === 'removed') {
    const removed = await host.invite('HOST');
    await host.ok(op.RemoveSeatDocument, removed.seat);
    return removed;
  }
  if (name === 'otherHost') return (await setTable(outsider)).host;
  return {
    none: open,
    visitor: keyed,
    key: outsider,
    owner,
    host,
    unknown: keyed.as('seat_unknown'),
  }[name];
}

const sharedTables = {};
const sharedTableOf = (name, outsider) =>
  (sharedTables[name] ??= setTable(outsider).then(async (table) => ({
    ...table,
    caller: await callerOf(name, table, outsider),
  })));

const stateOf = ({ host }) =>
  host.ok(`{ viewer { table {
    commitment hiddenCommitment logHash revealCount playersMayHide seats { id name role }
    dice { id probabilities owner { id } } diceRollers { id owner { id } } factories { id }
    bags { id fill remaining owner { id } }
  } } }`);

async function outcomeOf(caller, operation, variables) {
  if (operation.definitions[0].operation === 'subscription') {
    const { rolls, ended } = caller.subscribe(variables, { operation });
    let error;
    void ended.then((reason) => (error = reason));
    await until(() => rolls.length > 0 || error);
    return error?.code ?? 'ok';
  }
  const { data, errors } = await caller.send(operation, variables);
  return errors?.[0].extensions.code ?? (Object.values(data)[0] === null ? 'null' : 'ok');
}

test('every root field has a row, which calls it', () => {
  const schema = buildDiceSchema();
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  const called = ROWS.map(
    ([, operation]) => operation.definitions[0].selectionSet.selections[0].name.value,
  );
  expect(called).toEqual(ROWS.map(([field]) => field));
  expect(new Set(called)).toEqual(new Set(roots.flatMap((type) => Object.keys(type.getFields()))));
});

test.each(ROWS)('%s', async (field, operation, variablesOf, row) => {
  const expected = row.split(/ +/).map((cell, at) => `${CALLERS[at]}: ${OUTCOMES[cell]}`);
  const found = await Promise.all(
    CALLERS.map(async (name, at) => {
      const outsider = name === 'none' ? open : keyed.as(KEY);
      // A call that must change nothing needs no table of its own.
      const mayChange =
        expected[at].endsWith('ok') && operation.definitions[0].operation === 'mutation';
      const table = await (mayChange ? setTable(outsider) : sharedTableOf(name, outsider));
      const caller = await (mayChange ? callerOf(name, table, outsider) : table.caller);
      const before = await stateOf(table);
      const outcome = await outcomeOf(caller, operation, variablesOf(table));
      const keyMayChange = name === 'key' && /^(removeSeat|updateSeat|deleteTable)$/.test(field);
      const reachesTable =
        outcome === 'ok' && (caller.seat || keyMayChange) && name !== 'otherHost';
      if (!reachesTable) expect(await stateOf(table)).toEqual(before);
      return `${name}: ${outcome}`;
    }),
  );
  expect(found).toEqual(expected);
});

test('a seat cannot reach what is outside its table, and cannot tell that it exists', async () => {
  const [die, host] = [await open.ok(op.CreateDieDocument), await open.startTable()];
  expect(await host.ok(op.GetDieDocument, die)).toBeNull();
  expect(await host.refused(op.RollDieDocument, die)).toEqual(
    await host.refused(op.RollDieDocument, { id: 'x' }),
  );
  expect((await open.refused(op.GiveDieDocument, { id: die.id, to: host.seat.id })).code).toBe(
    'NOT_FOUND',
  );
});

test('a visitor may read the schema', async () => {
  expect((await keyed.ok('{ __schema { queryType { name } } }')).queryType.name).toBe('Query');
});

test.each(['Bearer wrong', 'Bearer', 'Basic abc', KEY, `Bearer ${KEY} x`])(
  'the header %j is refused, with or without a key',
  async (authorization) => {
    for (const server of [open, keyed]) {
      expect(await server.send('{ __typename }', {}, { headers: { authorization } })).toMatchObject(
        {
          status: 401,
          errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
        },
      );
    }
  },
);

test('the scheme may be in any case', async () => {
  const { errors } = await keyed.send(
    op.GetOddsDocument,
    {},
    { headers: { authorization: `bearer  ${KEY}` } },
  );
  expect(errors).toBeUndefined();
});
