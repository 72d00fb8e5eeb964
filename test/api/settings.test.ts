import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { findSettingTexts } from '../../src/server/environment';
import { readSettings, SETTING_NAMES } from '../../src/server/settings';
import * as op from '../generated/graphql';
import { run, spawnServer } from '../support/command';
import { scratchDirectory } from '../support/scratch';
import { serve } from '../support/server';

const KEY = 'hunter2-is-16-ch';

function folderWith(files) {
  const folder = scratchDirectory();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const settingsIn = (folder, variables = {}, flags = {}) =>
  readSettings(findSettingTexts(SETTING_NAMES, flags, variables, join(folder, '.env')));

test.each([
  ['port', '70000', 'PORT'],
  ['host', '', 'DICE_HOST'],
  ['apiKey', '', 'DICE_API_KEY'],
  ['apiKey', 'hunter2 and many more words', 'DICE_API_KEY'],
  ['apiKey', 'hunter2-is-15ch', 'DICE_API_KEY'],
  ['previousApiKey', 'hunter2', 'DICE_PREVIOUS_API_KEY'],
  ['previousApiKey', 'hunter2-with-no-new-key', 'DICE_API_KEY'],
  ['metricsKey', 'hunter2', 'DICE_METRICS_KEY'],
  ['requireApiKey', 'on', 'DICE_API_KEY'],
  ['requireApiKey', 'maybe', 'DICE_REQUIRE_API_KEY'],
  ['database', 'file:dice.db', 'DICE_DATABASE'],
  ['database', 'SQLite:dice.db', 'DICE_DATABASE'],
  ['database', 'sqlite:///dice.db', 'DICE_DATABASE'],
  ['database', '~/dice.db', 'DICE_DATABASE'],
  ['database', '# Ours.\ndice.db', 'DICE_DATABASE'],
  ['corsOrigins', 'game.example', 'DICE_CORS_ORIGINS'],
  ['corsOrigins', 'localhost:3000', 'DICE_CORS_ORIGINS'],
  ['corsOrigins', 'https://*.example', 'DICE_CORS_ORIGINS'],
  ['corsOrigins', 'https://game.example/play', 'DICE_CORS_ORIGINS'],
  ['rateLimit', '-1', 'DICE_RATE_LIMIT'],
  ['trustProxy', 'maybe', 'DICE_TRUST_PROXY'],
  ['logLevel', 'loud', 'DICE_LOG_LEVEL'],
])('the %s %j is refused, by the name %s', async (name, value, variable) => {
  const { message } = await serve({ database: ':memory:', [name]: value }).catch((error) => error);
  expect(message).toMatch(new RegExp(`^${variable} `));
  expect(message).not.toContain('hunter2');
});

test.each([
  ['Windows', `\uFEFFDICE_API_KEY=${KEY}\r\nPORT=5000\r\n`],
  ['a shell', `export DICE_API_KEY="${KEY}" # Ours.\n\t# PORT=1\n  export  PORT = '5000'`],
  ['lines that are no settings', `[bot]\nDICE_API_KEY=${KEY}\n=\n \nport: 1\nPORT=5000 \t\n`],
  ['an open quote', `NAME="Ann\nDICE_API_KEY=${KEY}\nPORT="5000"\n`],
  ['a value of many lines', `PORT=5000\nINI="a\nPORT=1\nb"\nDICE_API_KEY=${KEY}\nDICE_URL=$URL#`],
  ['a comment after many lines', `PORT=5000\nINI="a\nPORT=1\nb" # Theirs.\nDICE_API_KEY=${KEY}`],
  ['many lines in backticks', `PORT=5000\nINI=\`a\nPORT=1\nb\`\nDICE_API_KEY=${KEY}`],
  ['an open quote before a colour', `NAME="Ann\nDICE_API_KEY=${KEY}\nINK="#fff"\nPORT=5000`],
  ['comments of other kinds', `DICE_API_KEY=${KEY}\nPORT=5000\n; PORT=1\n// PORT=2\nREM PORT=3`],
  ['names that begin as ours do', `DICE_API_KEY=${KEY}\nPORT=5000\nPORT.WEB=1\nPORT-DB=2`],
  [
    'our names in theirs',
    `DICE_API_KEY=${KEY}\nPORT=5000\nBOT_DICE_HOST=\nDICE_PORT=1\nA=b PORT=1`,
  ],
  ['our names in their values', `DICE_API_KEY=${KEY}\nPORT=5000\nA="DICE_HOST=" # DICE_HOST=`],
  ['an export of its own', `DICE_API_KEY=${KEY}\nPORT=5000\nexport PORT`],
  ['tabs', `export\tDICE_API_KEY\t=\t"${KEY}"\nPORT\t= 5000\t# Ours.`],
  ['a line that a later one replaces', `PORT=$WEB_PORT\nDICE_API_KEY=${KEY}\nPORT=5000`],
  ['Latin-1', Buffer.from(`# caf\xe9\nDICE_API_KEY=${KEY}\nPORT=5000`, 'latin1')],
])('a .env with %s is read', (_, text) => {
  expect(settingsIn(folderWith({ '.env': text }))).toMatchObject({ apiKey: KEY, port: 5000 });
});

test.each([
  [`DICE_API_KEY: ${KEY}`, 'write DICE_API_KEY=value'],
  [`set DICE_API_KEY=${KEY}`, 'write DICE_API_KEY=value'],
  [`$env:DICE_API_KEY = "${KEY}"`, 'write DICE_API_KEY=value'],
  [`DICE_API_KEY="${KEY}\\"more"`, 'single quotes'],
  [`SET DICE_API_KEY=${KEY}`, 'write DICE_API_KEY=value'],
  [`$Env:DICE_API_KEY = "${KEY}"`, 'write DICE_API_KEY=value'],
  [`declare -x DICE_API_KEY="${KEY}"`, 'write DICE_API_KEY=value'],
  [`export PORT=5000 DICE_API_KEY=${KEY}`, 'write DICE_API_KEY=value on a line of its own'],
  [`BOT=1DICE_API_KEY=${KEY}`, 'write DICE_API_KEY=value on a line of its own'],
  [`BOT="a #1"DICE_API_KEY=${KEY}`, 'write DICE_API_KEY=value on a line of its own'],
  [`PORT=5000 BOT_TOKEN=${KEY}`, 'PORT in .env must be'],
  [`DICE_APIKEY=${KEY}`, 'write DICE_API_KEY=value'],
  [`dice-api-key=${KEY}`, 'write DICE_API_KEY=value'],
  ['DICE_API_KEYFILE=key', 'write DICE_API_KEY_FILE=value'],
  ['DICE_DATABASE=$HOME/dice.sqlite', 'single quotes'],
  ['DICE_DATABASE="dice_$stage.sqlite"', 'single quotes'],
  ['DICE_API_KEY="$(openssl rand -hex 16)"', 'single quotes'],
  ['DICE_API_KEY=`openssl rand -hex 16`', 'DICE_API_KEY in .env must be'],
  ['DICE_DATABASE=`pwd`/dice.sqlite', 'single quotes'],
  [`dice_api_key=${KEY}`, 'write DICE_API_KEY=value'],
  [`DICE_API_KEY="${KEY}`, 'write DICE_API_KEY=value'],
  [`DICE_API_KEY=${KEY}#more`, 'single quotes'],
  ['DICE_API_KEY=${KEY_FROM_ELSEWHERE}', 'single quotes'],
  ['DICE_DATABASE="C:\\new\\dice.sqlite"', 'single quotes'],
  ['DICE_API_KEY=', 'DICE_API_KEY in .env must be 16 or more'],
  ['DICE_API_KEY_FILE=hunter2', 'cannot read the file of DICE_API_KEY_FILE in .env: ENOENT'],
  [`DICE_API_KEY=${KEY}\nDICE_API_KEY_FILE=key`, 'are both set in .env'],
  [Buffer.from(`\uFEFFDICE_API_KEY=${KEY}`, 'utf16le'), 'save it as UTF-8'],
  [Buffer.from('DICE_DATABASE=caf\xe9.sqlite', 'latin1'), 'save it as UTF-8'],
])('a .env that would lose or change a setting is refused: %#', (text, advice) => {
  const read = () => settingsIn(folderWith({ '.env': text }));
  expect(read).toThrow(advice);
  expect(read).not.toThrow('hunter2');
});

test.each([
  '`my dice.sqlite`',
  '"dice.sqlite"# Ours.',
  'dice.sqlite# Ours.',
  `dice.sqlite # It's "ours", for $5 = \${PRICE}.`,
  '"dice #1.sqlite" # Not "C:\\new".',
  'postgres://dice:pa$$word$@localhost/dice',
  '"postgres://dice:pa$word@localhost/dice"',
  '\\\\files\\c$\\dice.sqlite',
])('the value %s is what parseEnv gives', (value) => {
  const line = `DICE_DATABASE=${value}`;
  expect(settingsIn(folderWith({ '.env': line })).database).toBe(parseEnv(line).DICE_DATABASE);
});

test('a misspelt variable is refused, and those of other programs are not', () => {
  const read = (variables) => settingsIn(folderWith({}), variables);
  expect(() => read({ DICE_APIKEY: KEY })).toThrow('write DICE_APIKEY as DICE_API_KEY');
  expect(() => read({ dice_api_key_file: 'key' })).toThrow('as DICE_API_KEY_FILE');
  // Kubernetes sets the second for a service that is named dice.
  expect(read({ port: '1', DICE_PORT: 'tcp://10.0.0.1:4000' }).port).toBe(4000);
  expect(read({ DICE_APIKEY: 'for a bot', DICE_API_KEY: KEY }).apiKey).toBe(KEY);
});

test("another program's .env is passed over, also in UTF-16", () => {
  const text = Buffer.from('\uFEFF# PORT=1\r\nBOT_TOKEN=x\r\n', 'utf16le');
  expect(settingsIn(folderWith({ '.env': text })).port).toBe(4000);
});

test('single quotes keep a value as it is', () => {
  const folder = folderWith({ '.env': `DICE_API_KEY='$#"${KEY}'` });
  expect(settingsIn(folder).apiKey).toBe(`$#"${KEY}`);
});

test.each([`C:\\new\\O'Brien.sqlite`, `"C:\\Users\\O'Brien.sqlite"`])(
  'the path %s is kept',
  (path) => {
    const folder = folderWith({ '.env': `DICE_DATABASE=${path}` });
    expect(settingsIn(folder).database).toBe(path.replaceAll('"', ''));
  },
);

test('a folder named .env is passed over', () => {
  const folder = scratchDirectory();
  mkdirSync(join(folder, '.env'));
  expect(settingsIn(folder).port).toBe(4000);
});

test('a flag wins over a variable, and a variable, in either form, over .env', () => {
  const folder = folderWith({
    '.env': 'PORT=$BAD\nDICE_RATE_LIMIT=1\nDICE_API_KEY=x\nDICE_HOST=::1',
    key: KEY,
  });
  const variables = { PORT: '2', DICE_RATE_LIMIT: '2', DICE_API_KEY_FILE: join(folder, 'key') };
  expect(settingsIn(folder, variables, { port: '3' })).toMatchObject({
    port: 3,
    rateLimit: 2,
    apiKey: KEY,
    host: '::1',
  });
});

test.each([
  ['DICE_API_KEY', 'apiKey'],
  ['DICE_PREVIOUS_API_KEY', 'previousApiKey'],
  ['DICE_METRICS_KEY', 'metricsKey'],
  ['DICE_DATABASE', 'database'],
])('%s may come from a file, but not both ways', (variable, name) => {
  const folder = folderWith({
    '.env': 'DICE_API_KEY=the-api-key-of-tests',
    secret: `\uFEFF${KEY}\r\n`,
    empty: '\n',
  });
  const from = (file) => ({ [`${variable}_FILE`]: join(folder, file) });
  expect(settingsIn(folder, from('secret'))[name]).toBe(KEY);
  expect(() => settingsIn(folder, from('empty'))).toThrow(`the file of ${variable}_FILE must be`);
  expect(() => settingsIn(folder, { ...from('secret'), [variable]: KEY })).toThrow('both set');
});

test.each(['dice.sqlite', 'missing.sqlite'])(
  'DICE_DATABASE_FILE=%s is told what it is for, and not to save a database as text',
  (name) => {
    const folder = folderWith({ 'dice.sqlite': 'SQLite format 3\0' });
    const read = () => settingsIn(folder, { DICE_DATABASE_FILE: join(folder, name) });
    expect(read).toThrow('holds the value of DICE_DATABASE, or set DICE_DATABASE itself');
    expect(read).not.toThrow('save it');
  },
);

test('every command that takes settings reads .env in the working folder', async () => {
  const cwd = folderWith({ '.env': 'DICE_API_KEY_FILE=key\nDICE_DATABASE=own.sqlite', key: KEY });
  const server = await spawnServer({}, { cwd });
  expect((await server.refused(op.CreateDieDocument)).code).toBe('UNAUTHENTICATED');
  await server.as(KEY).startTable();
  const commands = ['copy --to copy.sqlite', 'prune --idle-days 0', 'rotate-secrets'];
  for (const ended of commands.map((command) => run(command.split(' '), {}, cwd))) {
    expect((await ended).stdout).toMatch(/\b1 table\b/);
  }
});
