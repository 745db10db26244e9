import { isDeepStrictEqual } from 'node:util';
import type { FieldChanges, HistoryEntry } from '#shared/contract/history.ts';
import type { Pagination, Paging } from '#shared/contract/paging.ts';
import { insertAll, listOf } from '../db/queries.ts';
import type { Db, Tables } from '../db/tables/index.ts';
import type { Command } from './command.ts';

export interface Change {
  id: number;
  action: string;
  changes?: FieldChanges;
  version?: number;
}

/** Derived columns say nothing new, and secrets do not belong in history. */
const UNRECORDED = /_key$|^(id|version|full_name)$/;
const SECRET = /_(hash|sealed)$/;

/** A new record's blank fields are not worth listing. */
function isNothing(value: unknown): boolean {
  return value === false || (Array.isArray(value) && value.length === 0);
}

export function differences(before: object, after: object): FieldChanges {
  const earlier: Record<string, unknown> = { ...before };
  const entries = Object.entries(after)
    .filter(([field, value]) => value !== undefined && !UNRECORDED.test(field))
    .filter(([field, value]) => field in earlier || !isNothing(value))
    .filter(([field, value]) => !isDeepStrictEqual(earlier[field] ?? '', value ?? ''))
    .map(([field, value]) =>
      SECRET.test(field)
        ? [field.replace(SECRET, ''), { before: null, after: 'changed' }]
        : [field, { before: earlier[field] ?? null, after: value }],
    );
  return Object.fromEntries(entries);
}

export async function recordHistory(
  { trx, userId, now }: Command,
  subject: keyof Tables,
  ...entries: readonly (Change | readonly Change[])[]
): Promise<void> {
  const created_at = now.toISOString();
  const rows = entries.flat().map(({ id, action, changes = {}, version = null }) => ({
    subject,
    subject_id: id,
    version,
    action,
    changes,
    admin_user_id: userId,
    created_at,
  }));
  await insertAll(trx, 'history', rows);
}

export function readHistory(
  db: Db,
  subject: keyof Tables,
  input: Paging & { id: number; afterVersion?: number },
): Promise<{ history: HistoryEntry[]; pagination: Pagination }> {
  const query = db
    .selectFrom('history')
    .leftJoin('admin_users', 'admin_users.id', 'history.admin_user_id')
    .select(['history.id', 'created_at', 'action', 'changes', 'full_name as user_name'])
    .where('subject', '=', subject)
    .where('subject_id', '=', input.id)
    .$if(input.afterVersion !== undefined, (all) =>
      all.where('history.version', '>', input.afterVersion ?? 0),
    )
    .orderBy('history.id', 'desc');
  return listOf('history', query, input);
}
