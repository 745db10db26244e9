import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '#shared/rules/text.ts';
import { writeBackup } from '../backups/files.ts';
import { openMigrated } from '../backups/open.ts';
import { restoreBackup } from '../backups/restore.ts';
import { migrate } from '../db/migrate.ts';
import { connect } from '../db/open.ts';
import { findFaults } from '../features/index.ts';
import {
  databaseCommand,
  locationOf,
  requireExisting,
  withDatabase,
  type DatabaseOptions,
} from './options.ts';

async function check(options: DatabaseOptions): Promise<void> {
  const faults = await withDatabase(requireExisting(locationOf(options)), (database) =>
    database.snapshot(findFaults),
  );
  for (const fault of faults) console.log(fault);
  if (faults.length > 0) throw new Error(`Found ${counted(faults.length, 'fault')}.`);
  console.log('Stock balances equal the ledger, and invoices equal their charges.');
}

async function backUp(file: string, options: DatabaseOptions): Promise<void> {
  if (existsSync(file)) throw new Error(`${file} already exists. Choose another name.`);
  await withDatabase(requireExisting(locationOf(options)), (database) =>
    writeBackup(database, resolve(file)),
  );
  console.log(`Backed up to ${file}.`);
}

async function restore(file: string, options: DatabaseOptions): Promise<void> {
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  const location = locationOf(options);
  const kept = `${resolve(file)}.replaced-${new Date().toISOString().replace(/\D/g, '')}`;
  await restoreBackup(location, resolve(file), kept);
  console.log(`Restored ${file}. What it replaced is kept in ${kept}.`);
  console.log('Invoices and labels wait until an admin confirms the next numbers, in Settings.');
}

async function upgrade(options: DatabaseOptions & { withoutBackup?: boolean }): Promise<void> {
  const open = options.withoutBackup ? connect : openMigrated;
  const database = await open(requireExisting(locationOf(options)));
  await migrate(database).finally(() => database.close());
  console.log('The data is up to date.');
}

export function addUpkeep(program: Command): void {
  databaseCommand(
    program,
    'upgrade',
    'back the data up and upgrade it, if it is older than this Packhouse',
  )
    .option('--without-backup', 'for data that you have just backed up another way')
    .action(upgrade);
  databaseCommand(
    program,
    'check',
    'verify stock balances and invoices against their ledgers',
  ).action(check);
  databaseCommand(program, 'backup <file>', 'copy the data to a new file').action(backUp);
  databaseCommand(
    program,
    'restore <file>',
    'replace the data with a backup, keeping what it replaces',
  ).action(restore);
}
