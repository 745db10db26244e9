import type { Database } from '../db/dialects/dialect.ts';
import { appliedMigrations, migrate, refuseNewerData } from '../db/migrate.ts';
import { connect, type DatabaseLocation } from '../db/open.ts';
import { MIGRATIONS } from '../db/migrations/index.ts';
import { backupFile, rotate, usualFolder, writeBackup } from './files.ts';
import { finishRestore } from './restore.ts';

async function chosenFolder(
  { reader }: Database,
  applied: readonly string[],
): Promise<string | undefined> {
  if (!applied.includes('0024-backups')) return undefined;
  return (
    (await reader.selectFrom('backup_settings').select('folder').executeTakeFirst())?.folder ||
    undefined
  );
}

/** To the usual folder if the chosen one fails, since an unplugged drive must not keep the warehouse shut. */
async function backUpBeforeUpgrade(
  database: Database,
  location: DatabaseLocation,
  applied: readonly string[],
): Promise<void> {
  const folders = [await chosenFolder(database, applied), usualFolder(location)].filter(
    (folder) => folder !== undefined,
  );
  for (const folder of folders) {
    try {
      await writeBackup(database, backupFile(folder, 'upgrade', new Date()));
      return await rotate(folder, 'upgrade');
    } catch (error) {
      if (folder === folders.at(-1)) throw error;
    }
  }
}

/** Opens the data, and upgrades it if it is older than this Packhouse. */
export async function openMigrated(location: DatabaseLocation): Promise<Database> {
  const database = await connect(location);
  try {
    const applied = await appliedMigrations(database);
    refuseNewerData(applied);
    if (applied.length < Object.keys(MIGRATIONS).length) {
      if (applied.length > 0) await backUpBeforeUpgrade(database, location, applied);
      await migrate(database);
    }
    await finishRestore(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
