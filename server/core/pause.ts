import type { Db } from '../db/tables/index.ts';
import { conflict } from './refusal.ts';

/**
 * Restored data has forgotten whatever was issued and sent after its backup, so nothing more is until
 * an admin has said where the numbers go on from. The mark is a counter, since data of every age has that table.
 */
export const PAUSE_MARK = 'paused after a restore';

export async function isPaused(db: Db): Promise<boolean> {
  const mark = await db
    .selectFrom('counters')
    .select('value')
    .where('name', '=', PAUSE_MARK)
    .executeTakeFirst();
  return mark !== undefined;
}

export async function requireUnpaused(db: Db): Promise<void> {
  if (await isPaused(db))
    throw conflict(
      'paused',
      'A backup has been restored. An admin has to confirm the next numbers first, in Settings, under Backups.',
    );
}
