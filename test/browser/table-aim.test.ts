/* global document, PointerEvent, scrollBy, scrollY */
import {
  button,
  entry,
  expectTexts,
  expectTotals,
  field,
  middleOf,
  PHONE,
  rollAs,
  see,
  useExample,
} from '../support/example';
import { times, until } from '../support/scratch';

const example = useExample();
const REVEAL = 'Reveal to the table';
const hiddenness = async (host) => (await host.entries()).map(({ isHidden }) => isHidden);

/** Waits until the control takes clicks, and gives its place. */
async function aimAt(control) {
  await control.click({ trial: true });
  return middleOf(control);
}

describe('a roll that arrives just before a click', () => {
  test('waits while the mouse is on Reveal, which opens the roll that was aimed at', async () => {
    const host = await example.startTable();
    await rollAs(host, '1d1', { hidden: true, note: 'Trap' });
    const page = await example.sit(host);
    const place = await aimAt(button(page, REVEAL));
    await page.mouse.move(...place);
    await rollAs(host, '2d1', { hidden: true, note: 'Lich' });
    await see(page, '1 new roll: Keeper rolled 2');

    const [question] = await Promise.all([page.waitForEvent('dialog'), page.mouse.click(...place)]);
    expect(question.message()).toContain('#1, Keeper\'s 1 for "Trap"');
    await see(entry(page, 1), 'Revealed');
    expect(await hiddenness(host)).toEqual([false, true]);
    await expectTotals(page, '2', '1');
  });

  test('takes no tap that was meant for the roll whose place it took', async () => {
    const host = await example.startTable();
    await rollAs(host, '1d1', { hidden: true });
    const page = await example.sit(host, { hasTouch: true });
    const place = await middleOf(button(page, REVEAL));
    // The page's animations stand still, so the tap comes in time however slow the machine.
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Animation.setPlaybackRate', { playbackRate: 0 });
    await rollAs(host, '1d1', { hidden: true });
    await expectTotals(page, '1', '1');
    expect(await middleOf(button(entry(page, 2), REVEAL))).toEqual(place);
    await page.touchscreen.tap(...place);

    await devTools.send('Animation.setPlaybackRate', { playbackRate: 1 });
    await button(entry(page, 1), REVEAL).tap();
    await see(entry(page, 1), 'Revealed');
    expect(await hiddenness(host)).toEqual([false, true]);
  });

  test('waits while dice are picked, so Reroll stays where it is', async () => {
    const host = await example.startTable();
    await rollAs(host, '2d1');
    const page = await example.sit(host, { hasTouch: true });
    await page.locator('.log .die').first().tap();
    const place = await middleOf(button(page, 'Reroll 1 die'));
    await rollAs(host, '3d1');
    await see(page, '1 new roll');
    await page.touchscreen.tap(...place);
    await see(entry(page, 3), 'Reroll of #1');
    await expectTotals(page, '2', '3', '2');
  });
});

test.each([
  ['a desktop', {}],
  ['a phone', PHONE],
])('on %s, rolls that come while the log is scrolled are announced', async (_, device) => {
  const host = await example.startTable();
  await times(20, () => rollAs(host, '1d1'));
  const page = await example.sit(host, device);
  if (device === PHONE) await button(page, 'Show earlier rolls (14)').tap();
  await entry(page, 1).scrollIntoViewIfNeeded();
  await rollAs(host, '2d1');
  await rollAs(host, '3d1');
  await button(page, '2 new rolls: Keeper rolled 3').click();
  await expectTexts(button(page, /new roll/), []);
  const { y } = await entry(page, 22).boundingBox();
  expect(y).toBeGreaterThan(0);
  expect(y).toBeLessThan(500);
});

test('the log is one stop for Tab, and arrow keys reach its dice and buttons', async () => {
  const host = await example.startTable();
  await rollAs(host, '1d1', { hidden: true });
  await times(2, () => rollAs(host, '30d1'));
  const page = await example.sit(host);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => document.activeElement.textContent);
  };
  await page.locator('.scroller').focus();
  expect(await press('Tab')).toBe('How to write and read a roll');
  await press('Shift+Tab', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'Space');
  await see(page, 'Arrow keys move');
  expect(await press('Tab')).toBe('Reroll 1 die');
  expect(await press('ArrowDown', 'ArrowRight')).toBe(REVEAL);
  await press('ArrowUp', 'Tab', 'Enter');
  await see(entry(page, 4), 'Reroll of #2');

  // The focus goes on to the new roll, and stays in a row whose button has gone.
  expect(await press()).toMatch(/^#4/);
  expect(await press('ArrowRight', 'Space', 'Tab')).toBe('Reroll 1 die');
  await press('ArrowDown', 'ArrowDown', 'ArrowRight', 'Enter');
  await see(entry(page, 1), 'Revealed');
  expect(await press()).toMatch(/^#1/);
});

test('on a phone, Show earlier rolls leaves the rolls in view where they are', async () => {
  const host = await example.startTable();
  await times(120, () => rollAs(host, '1d6'));
  const page = await example.sit(host, PHONE);
  for (const [last, next] of [
    [115, 15],
    [15, 1],
  ]) {
    await button(page, /Show earlier/).evaluate((it) => it.scrollIntoView({ block: 'center' }));
    const { y } = await entry(page, last).boundingBox();
    await button(page, /Show earlier/).tap();
    await entry(page, next).waitFor();
    expect(Math.abs((await entry(page, last).boundingBox()).y - y)).toBeLessThan(2);
  }
});

test('a scroll is not taken for a roll that moved, even if the log is drawn again at once', async () => {
  const host = await example.startTable();
  await times(6, () => rollAs(host, '1d6'));
  const page = await example.sit(host, PHONE);
  await see(page, 'From 3 to 18');
  await see(page.locator('.faces'), 'Keeper');
  const guarded = await page.locator('.log ol').evaluate(async (list) => {
    document.getAnimations().forEach((animation) => animation.finish());
    scrollBy(0, 300);
    list.dispatchEvent(new PointerEvent('pointermove'));
    // Long enough for a render, and over before the browser reports the scroll.
    for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    return document.getAnimations().length;
  });
  expect(guarded).toBe(0);
});

test('however long play goes on, only the latest rolls are drawn', async () => {
  const host = await example.startTable();
  const page = await example.sit(host);
  await times(200, () => rollAs(host, '4d6'));
  await entry(page, 200).waitFor();
  expect(await page.locator('.log li').count()).toBe(50);
  await button(page, 'Show earlier rolls (150)').click();
  await entry(page, 51).waitFor();
});

test('on a phone, a swipe on the log or the chart moves the page and nothing else', async () => {
  const host = await example.startTable();
  await times(30, () => rollAs(host, '4d6'));
  const page = await example.sit(host, PHONE);
  const devTools = await page.context().newCDPSession(page);
  async function swipeUp(locator) {
    const [x, y] = await middleOf(locator);
    const before = await page.evaluate(() => scrollY);
    const touch = (type, touchPoints) =>
      devTools.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', [{ x, y }]);
    for (const up of [20, 40, 60, 80]) await touch('touchMove', [{ x, y: y - up }]);
    await touch('touchEnd', []);
    await until(async () => (await page.evaluate(() => scrollY)) > before);
  }

  await field(page, 'At least').fill('15');
  const { y, height } = await page.locator('output').boundingBox();
  expect(y + height + (await page.evaluate(() => scrollY))).toBeLessThan(PHONE.viewport.height);
  await swipeUp(page.locator('.chart div').nth(8));
  expect(await field(page, 'At least').inputValue()).toBe('15');
  await swipeUp(entry(page, 30));
});
