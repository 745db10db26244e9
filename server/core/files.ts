import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { Db } from '../db/tables/index.ts';

/** Stores bytes under their SHA-256. A file with no expiry is kept for good. */
export async function storeFile(
  trx: Db,
  bytes: Uint8Array,
  expiresAt: string | null = null,
): Promise<string> {
  const sha256 = hash('sha256', bytes);
  await trx
    .insertInto('files')
    .values({
      sha256,
      bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
      expires_at: expiresAt,
    })
    .onConflict((existing) =>
      existing
        .column('sha256')
        .doUpdateSet({ expires_at: expiresAt })
        .where('files.expires_at', 'is not', null),
    )
    .execute();
  return sha256;
}

/** A larger file is not read. */
export async function readFileUpTo(
  db: Db,
  sha256: string,
  maxBytes: number,
): Promise<Uint8Array | undefined> {
  const query = db
    .selectFrom('files')
    .select('bytes')
    .where('sha256', '=', sha256)
    .where(sql`length(bytes)`, '<=', maxBytes);
  return (await query.executeTakeFirst())?.bytes;
}

export async function readFile(db: Db, sha256: string): Promise<Uint8Array> {
  const query = db.selectFrom('files').select('bytes').where('sha256', '=', sha256);
  return (await query.executeTakeFirstOrThrow()).bytes;
}
