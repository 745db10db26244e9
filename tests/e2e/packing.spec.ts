import { expect } from '@playwright/test';
import { api } from '#shared/api/index.ts';
import { signedIn } from '../support/caller.ts';
import { barcodesIn, renderZpl } from '../support/documents.ts';
import { test } from '../support/e2e-test.ts';
import { fakePrinter, freePort } from '../support/network.ts';
import {
  button,
  choose,
  field,
  fill,
  menuItem,
  notice,
  scan,
  signIn,
  snap,
  visit,
} from '../support/screen.ts';

test('scans are not lost to a slow server, nor a label to a printer that is off', async ({
  open,
  remote,
}) => {
  const admin = await signedIn(() => remote.url);
  const [first, second] = (await admin(api.orders.list, { statuses: ['ready'] })).bookings;
  const scansFor = async ({ reference }) => {
    const { lines } = (await admin(api.packing.open, { code: reference })).job;
    return [
      reference,
      ...lines.flatMap((line) => Array.from({ length: line.quantity }, () => line.barcode)),
      'BOX-L',
    ];
  };
  const scans = [...(await scansFor(first)), ...(await scansFor(second))];
  const port = await freePort();
  const { page } = await open(remote.options);
  await signIn(page);
  await visit(page, '/admin/settings/workstation');
  await fill(page, { 'Label printer address': '127.0.0.1', Port: String(port) });
  await choose(page, 'Resolution', '300 dpi', page);
  await button(page, 'Save').click();
  await button(page, 'Print a test label').click();
  await expect(notice(page)).toHaveText(
    `The printer at 127.0.0.1:${port} refused the connection. Check its port.`,
  );

  await menuItem(page, 'Packing').click();
  await expect(field(page, 'Scan')).toBeFocused();
  await page.getByRole('heading', { name: 'Scan an order' }).click();
  const held = Promise.withResolvers();
  remote.intercept = () => held.promise.then(() => false);
  await scan(page, ...scans);
  held.resolve();
  const failed = page.getByRole('alert').filter({ hasText: 'No label yet' });
  await expect(failed).toHaveCount(2);
  await snap(page, 'printer-off');

  const printer = await fakePrinter(port);
  await button(failed.filter({ hasText: first.reference }), 'Reprint').click();
  await expect.poll(() => printer.jobs).toHaveLength(1);
  await printer.close();
  await expect(failed).toHaveCount(1);
  const { booking } = await admin(api.orders.show, { id: first.id });
  expect(printer.jobs[0]).toContain('^PW1181');
  expect(await barcodesIn(await renderZpl(printer.jobs[0], 300))).toEqual([booking.tracking_id]);
});
