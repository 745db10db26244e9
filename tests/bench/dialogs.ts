import type { Locator, Page } from '@playwright/test';
import { seriousFindings } from '../support/accessibility.ts';
import { snap } from '../support/screen.ts';

const FLOATING = '[role=dialog], dialog, .ant-popover, .ant-dropdown';
/** A form's own buttons would edit it, and an upload's opens the system's dialog. */
const PRESSABLE = '.shell .ant-btn:not(:disabled, [aria-disabled], form *, .ant-upload *):visible';
const ENDS_THE_WALK = /^(Back|Lock|Log Out|Skip to content)$/;
/** Long enough for a dialog that first loads its record. */
const PATIENCE = { timeout: 700 };

function happens(wait: Promise<unknown>) {
  return wait.then(
    () => true,
    () => false,
  );
}

/** Its name, and what tells it from other buttons: those of every row are one, as are the top bar's. */
function identify(button: HTMLElement) {
  const name = button.ariaLabel ?? button.textContent;
  const isEverywhere = button.closest('.top-bar, .table-foot') !== null;
  const tab = button.closest('[role=tabpanel]')?.id.replace(/.*-panel-/, '');
  const place = isEverywhere ? [] : [document.title, tab, button.closest('table') !== null];
  return { name, key: [name.replace(/\d+/g, ''), ...place].join() };
}

/** Presses a button by keyboard. If something opens, gives what is wrong with it and with the focus. */
async function tryButton(page: Page, button: Locator, picture: string) {
  const floating = page.locator(FLOATING).filter({ visible: true }).last();
  const opener = await button.elementHandle();
  await opener.press('Enter');
  if (!(await happens(floating.waitFor(PATIENCE)))) return undefined;
  await floating.locator('.ant-skeleton').first().waitFor({ state: 'detached' });
  await snap(page, picture);

  const problems = await seriousFindings(page, await floating.elementHandle());
  const { y, height } = await floating.boundingBox();
  if (y + height > (await page.evaluate(() => innerHeight)))
    problems.push('It is taller than the window');
  const hasFocus = () => floating.evaluate((shown) => shown.parentElement.matches(':focus-within'));
  if (!(await hasFocus())) await page.keyboard.press('Tab');
  if (!(await hasFocus())) problems.push('Tab does not go into it');
  await page.keyboard.press('Escape');
  await floating.waitFor({ state: 'detached' });
  const isBack = page.waitForFunction((each) => each === document.activeElement, opener, PATIENCE);
  if (!(await happens(isBack))) problems.push('The focus does not come back to its button');
  return problems;
}

/**
 * Presses each button of the screen that is not yet in `tried`, and yields for each that opens a
 * dialog, drawer, menu or popup. The server should be refusing every change.
 */
export async function* openDialogs(page: Page, tried: Set<string>, picturePrefix: string) {
  const address = page.url();
  const buttons = page.locator(PRESSABLE);
  for (let index = 0; index < (await buttons.count()); index += 1) {
    const { name, key } = await buttons.nth(index).evaluate(identify);
    if (tried.has(key) || ENDS_THE_WALK.test(name)) continue;
    tried.add(key);
    const picture = `${picturePrefix}--${name.replace(/\W+/g, '-')}`;
    const problems = await tryButton(page, buttons.nth(index), picture);
    if (problems) yield { name, problems };
    if (page.url() === address) continue;
    await page.evaluate(() => history.back());
    await page.waitForURL(address);
    await buttons.nth(index).waitFor();
  }
}
