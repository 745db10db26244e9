import { basename } from 'node:path';
import { PAUSE_MARK } from '../core/pause.ts';
import { conflict } from '../core/refusal.ts';
import type { Database } from '../db/dialects/dialect.ts';
import { appliedMigrations, refuseNewerData } from '../db/migrate.ts';
import { connect, type DatabaseLocation } from '../db/open.ts';
import type { Db } from '../db/tables/index.ts';
import { writeBackup } from './files.ts';

/** Before the name of a counter, for how far it had got in the data that was replaced. */
export const REPLACED = 'replaced: ';
/** The values of the pause's mark. */
const UNFINISHED = 1;
const FINISHED = 2;

export async function requireRestorable(database: Database, file: string): Promise<void> {
  const applied = await database.migrationsIn(file).catch(() => {
    throw conflict(
      'not_a_backup',
      `${basename(file)} is not a whole Packhouse backup of this kind of database.`,
    );
  });
  refuseNewerData(applied);
}

/** Also those of data that an earlier restore replaced, if nobody has confirmed its numbers since. */
async function highestNumbers(db: Db): Promise<Map<string, number>> {
  const highest = new Map<string, number>();
  for (const { name, value } of await db.selectFrom('counters').selectAll().execute()) {
    const counter = name.replace(REPLACED, '');
    if (isIssued(counter)) highest.set(counter, Math.max(value, highest.get(counter) ?? 0));
  }
  return highest;
}

/** Written as statements for data of any age, so that they commit with the restore and before its upgrade. */
function pausing(highest: ReadonlyMap<string, number>): string[] {
  const marks = [
    [PAUSE_MARK, UNFINISHED],
    ...Array.from(highest, ([name, value]) => [REPLACED + name, value]),
  ];
  return [
    'delete from sessions',
    `delete from counters where name = '${PAUSE_MARK}' or name like '${REPLACED}%'`,
    ...marks.map(
      ([name, value]) => `insert into counters (name, value) values ('${name}', ${value})`,
    ),
  ];
}

/** The counters whose numbers leave the warehouse. None has a character that SQL would need escaped. */
export function isIssued(counter: string): boolean {
  return /^(invoice|credit_note|tracking [A-Z]+)$/.test(counter);
}

/**
 * Replaces the data, which it first backs up as `keptAs`. Data too damaged for that is not replaced.
 * No server may be running on it.
 */
export async function restoreBackup(
  location: DatabaseLocation,
  file: string,
  keptAs: string,
): Promise<void> {
  const database = await connect(location);
  try {
    await requireRestorable(database, file);
    if ((await database.countPeers()) > 0)
      throw conflict('in_use', 'Stop every server of this database first.');
    const hasData = (await appliedMigrations(database)).length > 0;
    if (hasData) await writeBackup(database, keptAs);
    await database.restore(
      file,
      pausing(hasData ? await highestNumbers(database.reader) : new Map()),
    );
  } finally {
    await database.close();
  }
}

/** What restored data must not carry on with: it may have been done since. */
export async function finishRestore(database: Database): Promise<void> {
  const unfinished = (db: Db): Promise<unknown> =>
    db
      .selectFrom('counters')
      .select('value')
      .where('name', '=', PAUSE_MARK)
      .where('value', '=', UNFINISHED)
      .forUpdate()
      .executeTakeFirst();
  if (!(await unfinished(database.reader))) return;
  await database.write(async (trx) => {
    if (!(await unfinished(trx))) return;
    await trx.deleteFrom('portal_tokens').execute();
    await trx
      .updateTable('jobs')
      .set({ status: 'failed', error_message: 'A backup was restored.', file_sha256: null })
      .where('status', 'in', ['queued', 'running'])
      .execute();
    await trx
      .updateTable('invoice_emails')
      .set({
        status: 'unknown',
        outcome: 'It may or may not have been sent: a backup was restored.',
      })
      .where('status', 'in', ['queued', 'sending'])
      .execute();
    await trx.updateTable('outbox').set({ was_started: true }).execute();
    await trx.updateTable('backup_settings').set({ claimed_until: '' }).execute();
    await trx
      .updateTable('counters')
      .set({ value: FINISHED })
      .where('name', '=', PAUSE_MARK)
      .execute();
  });
}
