import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '#shared/rules/text.ts';
import { refuseNewerData } from '../db/migrate.ts';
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
    database.backUp(resolve(file)),
  );
  console.log(`Backed up to ${file}.`);
}

async function restore(file: string, options: DatabaseOptions): Promise<void> {
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  const location = locationOf(options);
  const kept = `${resolve(file)}.replaced-${new Date().toISOString().replace(/\D/g, '')}`;
  await withDatabase(location, async (database) => {
    const applied = await database.migrationsIn(resolve(file)).catch((cause: unknown) => {
      throw new Error(`${file} is not a whole Packhouse backup of this kind of database.`, {
        cause,
      });
    });
    refuseNewerData(applied);
    await database.backUp(kept);
    await database.restore(resolve(file));
  });
  // A session that was ended after the backup must not come back to life.
  await withDatabase(location, (database) =>
    database.write(async (trx) => {
      await trx.deleteFrom('sessions').execute();
      await trx.deleteFrom('portal_tokens').execute();
    }),
  );
  console.log(`Restored ${file}. What it replaced is kept in ${kept}.`);
}

export function addUpkeep(program: Command): void {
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
