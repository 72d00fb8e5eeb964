/* global innerHeight, innerWidth */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from './browser';
import { ROOT, spawnServer } from './command';
import { startNetwork } from './network';
import { atEnd, freePort, scratchDatabase, until } from './scratch';

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** A server, `npm run example` on another origin, and Chromium, for the tests of one file. */
export function useExample() {
  const example = {};
  const crashes = [];
  let browser;

  beforeAll(async () => {
    example.settings = { PORT: String(await freePort()), DICE_DATABASE: await scratchDatabase() };
    [example.server, browser] = await Promise.all([
      spawnServer(example.settings),
      launchChromium(),
    ]);
    example.network = await startNetwork(example.server.url);
    const env = { DICE_URL: example.network.url, EXAMPLE_PORT: String(await freePort()) };
    const child = spawn(process.execPath, ['examples/table/serve.mjs'], { cwd: ROOT, env });
    const built = join(ROOT, `node_modules/.cache/example-${env.EXAMPLE_PORT}`);
    atEnd(() => (child.kill(), rmSync(built, { recursive: true, force: true })));
    example.address = String(await once(child.stdout, 'data')).match(/http\S+/)[0];
  });

  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    example.network.mend();
    expect(crashes.splice(0)).toEqual([]);
  });

  /**
   * A page in a browser profile of its own. With `time` it has a clock that the test can move. That
   * comes before the page, since it could not cancel a timer that the real clock had started.
   */
  example.visit = async (hash = '', { script, time, agrees = true, ...options } = {}) => {
    const context = await browser.newContext(options);
    context.on('weberror', (crash) => crashes.push(crash.error().message));
    context.on('dialog', (dialog) => (agrees ? dialog.accept() : dialog.dismiss()));
    if (script) await context.addInitScript(script);
    if (time) await context.clock.install({ time });
    const page = await context.newPage();
    await page.goto(example.address + hash);
    return page;
  };
  example.sit = async ({ token }, options) => {
    const page = await example.visit(`#${token}`, options);
    await see(page, 'Live');
    return page;
  };
  example.startTable = () => example.server.startTable({ name: 'Crypt', hostName: 'Keeper' });
  return example;
}

export const button = (within, name) =>
  within.getByRole('button', { name, exact: typeof name === 'string' });
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const see = (within, text) => within.getByText(text).filter({ visible: true }).waitFor();
export const entry = (page, sequence) =>
  page.locator('.log li', { has: page.getByText(`#${sequence}`, { exact: true }) });

/** Opens a seat's row in the list of people, and presses one of its buttons. */
export async function pressFor(page, name, label) {
  await button(page, `Edit ${name}`).click();
  await button(page, label).click();
}

export async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, right } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1 && right <= innerWidth;
  });

export async function roll(page, notation, note = '') {
  await field(page, 'Notation').fill(notation);
  await field(page, 'Note').fill(note);
  await button(page, 'Roll').click();
}

/** Rolls through the API, as someone at another page would. */
export const rollAs = (caller, notation, { note, hidden } = {}) =>
  caller.ok(
    `mutation ($notation: String!, $note: String, $hidden: Boolean) {
      rollNotation(notation: $notation, note: $note, hidden: $hidden) { total }
    }`,
    { notation, note, hidden },
  );

/** Waits until the elements have just these texts, and shows the difference if they never do. */
export async function expectTexts(locator, expected) {
  let texts;
  const match = async () => String((texts = await locator.allTextContents())) === String(expected);
  await until(match).finally(() => expect(texts).toEqual(expected));
}

export const expectTotals = (page, ...totals) => expectTexts(page.locator('.log .total'), totals);

/** Hands the page's requests whose text matches to `handle`, with Playwright's route. */
export const intercept = (page, pattern, handle) =>
  page.route('**/graphql', (route) =>
    pattern.test(route.request().postData()) ? handle(route) : route.fallback(),
  );
