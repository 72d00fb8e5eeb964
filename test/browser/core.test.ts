import { readFileSync } from 'node:fs';
import { simulation, verifyLog } from '../../src';
import { launchChromium } from '../support/browser';
import { bundleCore } from '../support/bundle';
import { blocksOf } from '../support/docs';
import { fixtureOf } from '../support/release';

let page;

beforeAll(async () => {
  page = await (await launchChromium()).newPage();
  await page.addScriptTag({ content: bundleCore().outputFiles[0].text });
});

const call = (...args) => page.evaluate(([name, ...rest]) => globalThis.dice[name](...rest), args);

test('Chromium gives the same seeded simulation as Node', async () => {
  const request = ['4d6!kh3+1d1000', { trials: 50_000, seed: 'é🎲' }];
  expect(await call('simulation', ...request)).toEqual(simulation(...request));
});

test('Chromium rolls from its own randomness', async () => {
  const rolls = [await call('rollNotation', '100d6'), await call('rollNotation', '100d6')];
  expect(rolls[0].dice).toHaveLength(100);
  expect(rolls[0].breakdown).not.toBe(rolls[1].breakdown);
});

test.each([
  [1, readFileSync(fixtureOf('0.1.0', 'log.json'), 'utf8')],
  [2, readFileSync(fixtureOf('0.2.0', 'log.json'), 'utf8')],
  [3, blocksOf('docs/formats.md', 'json')[1]],
])('Chromium verifies an export of format %d, and catches a change', async (_, text) => {
  const log = JSON.parse(text);
  expect(await call('verifyLog', log)).toEqual({ ...verifyLog(log), isValid: true });
  log.rolls[0].total++;
  expect((await call('verifyLog', log)).problems).toMatchObject([{ sequence: 1 }]);
});
