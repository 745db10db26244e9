import { expect, type Locator, type Page } from '@playwright/test';
import { ADMIN } from './cli.ts';

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) =>
  scope.getByRole('button', { name, exact: true });
export const link = (scope: Scope, name: string) => scope.getByRole('link', { name, exact: true });
export const field = (scope: Scope, label: string) => scope.getByLabel(label, { exact: true });
export const dialog = (page: Page) => page.getByRole('dialog').last();
export const notice = (page: Page) => page.locator('.notice-bar');
export const row = (scope: Scope, text: string) =>
  scope.locator('.table-row').filter({ hasText: text });
export const title = (page: Page) => page.getByRole('heading', { level: 1 });

export const menuItem = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('menuitem', { name, exact: true });

export async function openTab(page: Page, name: string) {
  await page.getByRole('tab', { name }).click();
  await expect(page.getByRole('tab', { name, selected: true })).toBeVisible();
}

export async function fill(scope: Scope, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value);
}

export async function choose(
  page: Page,
  label: string,
  option: string,
  scope: Scope = dialog(page),
  typed = option,
) {
  await scope.getByRole('combobox', { name: new RegExp(`^(\\* )?${label}$`) }).fill(typed);
  await page.locator('.ant-select-dropdown:visible').getByTitle(option, { exact: true }).click();
}

/** Opens a form, fills it in and saves it. */
export async function submitForm(
  page: Page,
  opener: string | Locator,
  values: Record<string, string>,
) {
  await (typeof opener === 'string' ? button(page, opener) : opener).click();
  await saveForm(page, values);
}

/** Fills in the form that is open, and presses its main button. */
export async function saveForm(page: Page, values: Record<string, string> = {}) {
  await fill(dialog(page), values);
  await snap(page, `form-${await dialog(page).locator('.ant-modal-title').textContent()}`);
  await dialog(page).locator('.ant-btn-primary').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

export async function pickFile(scope: Scope, name: string, contents: string | Buffer) {
  const input = scope.locator('input[type=file]');
  await expect(input).toBeEnabled();
  await input.setInputFiles({
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(contents),
  });
}

/** Types as a scanner does: wherever the focus is, with no pauses, and then Enter. */
export async function scan(page: Page, ...codes: string[]) {
  await page.keyboard.type(codes.map((code) => `${code}\n`).join(''));
}

/** With a scanner's timing, however busy the machine is. */
export async function scanAtSpeed(page: Page, code: string) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [index, text] of [...code, '\r'].entries()) {
    const key = text === '\r' ? { key: 'Enter', windowsVirtualKeyCode: 13 } : { key: text };
    const timestamp = start + index / 1000;
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', text, timestamp, ...key });
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', timestamp, ...key });
  }
}

export async function signIn(page: Page, { email, password } = ADMIN) {
  await fill(page, { 'Email Address': email, Password: password });
  await button(page, 'Sign In').click();
  await expect(button(page, 'Account')).toBeVisible();
}

/** Goes to an address as Back or Forward would, since the window has no address bar. */
export async function visit(page: Page, path: string) {
  await page.evaluate((to) => {
    history.pushState({ idx: history.state.idx + 1 }, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
}

/** Keeps a picture of the window if PACKHOUSE_SCREENSHOTS names a folder. */
export async function snap(page: Page, name: string) {
  const folder = process.env.PACKHOUSE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, animations: 'disabled' });
}
