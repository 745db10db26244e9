import type { Db } from '../db/tables/index.ts';

export async function deleteExpired(trx: Db, now: Date): Promise<void> {
  const instant = now.toISOString();
  for (const table of [
    'sessions',
    'portal_tokens',
    'password_attempts',
    'idempotency_keys',
    'notifications',
  ] as const) {
    await trx.deleteFrom(table).where('expires_at', '<', instant).execute();
  }
  const stillNeeded = trx
    .selectFrom('jobs')
    .select('file_sha256')
    .where('file_sha256', 'is not', null);
  await trx
    .deleteFrom('files')
    .where('expires_at', '<', instant)
    .where('sha256', 'not in', stillNeeded)
    .execute();
}
