import { cpSync, mkdtempSync } from 'node:fs';
import { ADMIN, cliOrThrow } from './cli.ts';
import { scratchFolder } from './scratch.ts';

/** A sample is dated from today, and every zone's midnight falls on a quarter of an hour. */
const KEPT_MS = 15 * 60_000;

const folders = new Map<string, Promise<string>>();
const store = scratchFolder();
process.once('exit', store.remove);

async function prepare(orders: number) {
  const folder = mkdtempSync(store.file('warehouse-'));
  if (orders > 0) {
    cpSync(await preparedWarehouse(0), folder, { recursive: true });
    await cliOrThrow(['sample', '--data', folder, '--orders', String(orders)]);
  } else {
    const admin = ['--email', ADMIN.email, '--company', 'Southern Fulfilment'];
    await cliOrThrow(['create-admin', '--data', folder, ...admin]);
  }
  return folder;
}

/** A data folder to copy, with an admin and a sample of this many orders. */
export function preparedWarehouse(orders: number): Promise<string> {
  const key = `${orders} ${Math.floor(Date.now() / KEPT_MS)}`;
  if (!folders.has(key)) folders.set(key, prepare(orders));
  return folders.get(key);
}
