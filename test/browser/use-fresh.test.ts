/* global probe */
import { buildSync } from 'esbuild';
import { launchChromium } from '../support/browser';
import { ROOT } from '../support/command';

// Preact runs effects after the next frame. Here the test says when that is.
const PROBE = `
  import { h, options, render } from 'preact';
  import { useFresh } from './examples/table/ui/use-fresh';
  const frames = [];
  options.requestAnimationFrame = (callback) => frames.push(callback);
  const Loaded = ({ version }) => useFresh(async () => version, version);
  export const show = (version) => render(h(Loaded, { version }), document.body);
  export const drawFrame = () => frames.splice(0).forEach((callback) => callback());
`;

test('the last version is loaded, even if a rest ends between a change and its frame', async () => {
  const page = await (await launchChromium()).newPage();
  await page.clock.pauseAt(0);
  const stdin = { contents: PROBE, resolveDir: ROOT };
  const { outputFiles } = buildSync({ stdin, bundle: true, write: false, globalName: 'probe' });
  await page.addScriptTag({ content: outputFiles[0].text });
  const show = (version) => page.evaluate((version) => probe.show(version), version);
  const drawFrame = () => page.evaluate(() => probe.drawFrame());
  const rest = () => page.clock.runFor(1_000);

  await show('first');
  await drawFrame();
  await show('second');
  await rest();
  await drawFrame();
  expect(await page.textContent('body')).toBe('second');

  await show('third');
  await drawFrame();
  expect(await page.textContent('body')).toBe('second');
  await rest();
  await drawFrame();
  expect(await page.textContent('body')).toBe('third');
});
