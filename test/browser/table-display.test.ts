/* global document, getComputedStyle, NodeFilter */
import {
  button,
  entry,
  expectTexts,
  field,
  isInView,
  middleOf,
  PHONE,
  roll,
  rollAs,
  see,
  useExample,
} from '../support/example';
import { times, until, upTo } from '../support/scratch';

const example = useExample();

describe('the odds', () => {
  const expectChance = (page, text) => expectTexts(page.locator('output'), [text]);
  const labels = async (page) =>
    (await page.locator('.chart span').allTextContents()).filter(Boolean);

  // Of the 1,296 ways to roll 4d6kh3, 300 give 15 or more, 169 give 16 or more, and 21 give 18.
  test('give the chance of at least a total, by keyboard, mouse and touch', async () => {
    const page = await example.sit(await example.startTable(), { hasTouch: true });
    const bar = (total) => page.locator('.chart div').nth(total - 3);
    await field(page, 'At least').fill('15');
    await expectChance(page, '23.15%');
    expect(await labels(page)).toEqual(upTo(18, 3).map(String));
    await page.keyboard.press('ArrowUp');
    await expectChance(page, '13.04%');
    await page.touchscreen.tap(...(await middleOf(bar(18))));
    await expectChance(page, '1.62%');
    await page.mouse.move(...(await middleOf(bar(15))));
    await expectChance(page, '23.15%');
  });

  test('round as on paper', async () => {
    const page = await example.sit(await example.startTable());
    await field(page, 'Notation').fill('2d20kh1');
    await see(page, 'The average is 13.825.');
    // 201 in 20,000 is 1.005%.
    await field(page, 'Notation').fill('1d20000');
    await field(page, 'At least').fill('19800');
    await expectChance(page, '1.01%');
  });

  test('keep the chosen total when the notation changes', async () => {
    const page = await example.sit(await example.startTable());
    await field(page, 'At least').fill('16');
    await field(page, 'Notation').fill('4d6kh3+1');
    await expectChance(page, '23.15%');
  });

  test('draw the range that the caption gives, with no half bar', async () => {
    const page = await example.sit(await example.startTable());
    await field(page, 'Notation').fill('1d101');
    await see(page, 'From 1 to 101. The average is 51.');
    const heights = await page
      .locator('.chart div')
      .evaluateAll((bars) => bars.map((bar) => bar.offsetHeight));
    expect(new Set(heights).size).toBe(1);
    expect((await labels(page)).at(-1)).toBe('101');

    await field(page, 'Notation').fill('100d6');
    const caption = await page.getByText('rarer totals not drawn').textContent();
    const drawn = await labels(page);
    expect(caption).toContain(`From ${drawn[0]} to ${drawn.at(-1)},`);
    await field(page, 'At least').fill('590');
    await expectChance(page, 'under 0.01%');
  });

  test('are 0% and 100% only for what is impossible and certain', async () => {
    const page = await example.sit(await example.startTable());
    for (const [notation, total, chance] of [
      ['500d6', 500, '100%'],
      ['500d6', 501, 'over 99.99%'],
      ['500d6', 3000, 'under 0.01%'],
      ['500d6', 3001, '0%'],
      ['1d6!', 500, 'under 0.01%'],
    ]) {
      await field(page, 'Notation').fill(notation);
      await field(page, 'At least').fill(String(total));
      await expectChance(page, chance);
    }
  });

  test('are those of each result, and not of their sum', async () => {
    const page = await example.sit(await example.startTable());
    await field(page, 'Notation').fill('1d20+5; 1d8+3');
    await see(page, 'From 6 to 25');
    await field(page, 'Result').selectOption('Result 2');
    await see(page, 'From 4 to 11');
    await field(page, 'Notation').fill('6#2d6');
    await see(page, 'From 2 to 12');
  });

  test('advise only what the page has', async () => {
    const page = await example.sit(await example.startTable());
    await field(page, 'Notation').fill('2d6r1');
    await see(page, /No odds: .*ro1 to reroll once/);
    await field(page, 'Notation').fill('10000d10000');
    await see(page, 'It can still be rolled');

    await field(page, 'Notation').fill('2d6e6');
    await see(page, /No odds: .*dialect AVRAE/);
    await field(page, 'Dialect').selectOption('Avrae');
    await see(page, 'The average is 8.4.');
    await button(page, 'Roll').click();
    await see(entry(page, 1), /^2d6!/);
  });

  test('are worked out in a worker, which is ended when the text changes', async () => {
    const page = await example.sit(await example.startTable());
    // A job that never ends, where a real one would end sooner on a faster machine.
    const stuck = 'const stuck = true; while (stuck);';
    await see(page, 'From 3 to 18');
    await page.evaluate((source) => {
      const { Worker } = globalThis;
      globalThis.Worker = function () {
        globalThis.Worker = Worker;
        return new Worker(URL.createObjectURL(new Blob([`onmessage = () => { ${source} }`])));
      };
    }, stuck);
    await Promise.all([page.waitForEvent('worker'), field(page, 'Notation').fill('9d1')]);
    await button(page, 'Roll').click();
    await entry(page, 1).waitFor();
    await see(page, 'Odds: working');

    await field(page, 'Notation').fill('2d6');
    await see(page, 'From 2 to 12');
    await until(() => page.workers().length === 0);
  });
});

test('right-to-left names, notes and labels each stay in their own place', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  await rollAs(await host.invite('PLAYER', 'שרה'), '7d1[אש] + 3', { note: 'هجوم' });
  await entry(page, 1).waitFor();

  /** The element's letters and digits, from left to right as they are drawn. */
  const asDrawn = (selector) =>
    entry(page, 1)
      .locator(selector)
      .evaluate((element) => {
        const characters = [];
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        for (let node; (node = walker.nextNode());) {
          for (const { 0: text, index } of node.data.matchAll(/[\p{L}\d+=]/gu)) {
            const range = document.createRange();
            range.setStart(node, index);
            range.setEnd(node, index + 1);
            characters.push({ text, x: range.getBoundingClientRect().x });
          }
        }
        return characters
          .sort((a, b) => a.x - b.x)
          .map(({ text }) => text)
          .join('');
      });
  const reversed = (text) => [...text].reverse().join('');

  expect(await asDrawn('.breakdown')).toBe(`7d1${reversed('אש')}1111111+3=10`);
  expect(await asDrawn('.subtotals')).toBe(`${reversed('אש')}7other+3`);
  expect(await asDrawn('.headline > div')).toMatch(
    new RegExp(`^1${reversed('שרה')}${reversed('هجوم')}\\d`),
  );
});

test("a roll from before today has its date, and the page's own examples all roll", async () => {
  const host = await example.startTable();
  const page = await example.sit(host, { locale: 'en-GB' });
  const examples = await page.locator('.help code').allTextContents();
  expect(examples.length).toBeGreaterThan(5);
  expect(examples).toContainEqual(expect.stringMatching(/^let /));
  for (const notation of examples) await rollAs(host, notation);
  expect(await entry(page, 1).locator('time').textContent()).toMatch(/^\d+:\d\d$/);

  const later = await example.sit(host, { locale: 'en-GB', time: Date.now() + 48 * 3600_000 });
  expect(await entry(later, 1).locator('time').textContent()).toMatch(/^\d+ \w+ \d{4}, \d+:\d\d$/);
});

describe('at 375 by 667', () => {
  test('a roll comes into view, however the log is scrolled and however many its dice', async () => {
    const host = await example.startTable();
    await times(20, () => rollAs(host, '1d6'));
    const page = await example.sit(host, PHONE);
    await button(page, 'Show earlier rolls (14)').tap();
    await entry(page, 1).scrollIntoViewIfNeeded();
    await roll(page, '1d20', 'A note taller than the log. '.repeat(35));
    await until(() => isInView(entry(page, 21).locator('.total')));

    await entry(page, 1).scrollIntoViewIfNeeded();
    await roll(page, '500d6kh3');
    await until(() => isInView(entry(page, 22).locator('.total')));
    expect(await isInView(button(page, '470 more'))).toBe(true);
    const dice = entry(page, 22).locator('.die');
    const dropped = await dice.evaluateAll((all) => all.map((die) => die.matches('.dropped')));
    expect(dropped).toEqual(upTo(30).map((place) => place > 3));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

    await button(page, '470 more').click();
    await until(async () => (await dice.count()) === 500);
  });

  test('touch targets are 44 pixels or more, and text and dropped dice have AA contrast', async () => {
    const host = await example.startTable();
    await rollAs(host, '4d6!kh3[fire]', { hidden: true, note: 'x'.repeat(200) });
    const page = await example.sit(host, PHONE);
    await field(page, 'Invite a player').fill('Rogue');
    await button(page, 'Make a link').click();
    await button(page, 'Copy').waitFor();
    await page.locator('.log .die').first().click();
    await page.getByText('How to write').click();
    await button(page, 'Verify').click();
    await see(page, 'No fault found');
    await see(page, 'From 3 to 18');
    await page.mouse.move(0, 0);

    const targets = await page
      .locator('button, select, summary, .checkbox, input:not([type=checkbox])')
      .evaluateAll((all) =>
        all.map((it) => ({ html: it.outerHTML, size: Math.min(it.offsetWidth, it.offsetHeight) })),
      );
    expect(targets.length).toBeGreaterThan(20);
    expect(targets.filter(({ size }) => size < 44)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

    const texts = await page.locator('body *').evaluateAll(coloursOfTexts);
    expect(texts.some(({ isDropped }) => isDropped)).toBe(true);
    expect(texts.filter((text) => text.isFaded || contrastOf(text) < 4.5)).toEqual([]);
  });
});

/** Runs in the page. */
function coloursOfTexts(elements) {
  const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  return elements.filter(hasText).map((element) => {
    const styles = [];
    for (let it = element; it; it = it.parentElement) styles.push(getComputedStyle(it));
    // The chart's labels hang below their bars, on the card.
    const behind = styles.slice(element.closest('.chart, .bars') ? 2 : 0);
    return {
      text: element.textContent,
      isDropped: Boolean(element.closest('.dropped')),
      isFaded: styles.some(({ opacity }) => opacity !== '1'),
      colour: styles[0].color,
      background: behind.map((style) => style.backgroundColor).find((it) => it.startsWith('rgb(')),
    };
  });
}

/** The contrast ratio as WCAG 2 defines it. */
function contrastOf({ colour, background }) {
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const luminances = [colour, background].map((rgb) => {
    const [red, green, blue] = rgb.match(/\d+/g).map((part) => linear(part / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(...luminances) / Math.min(...luminances);
}
