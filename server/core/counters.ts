import type { Db } from '../db/tables/index.ts';

/** Counts from 1 with no gaps: the row stays locked, and a rollback gives the number back. */
export async function nextNumber(trx: Db, name: string): Promise<number> {
  const { value } = await trx
    .insertInto('counters')
    .values({ name, value: 1 })
    .onConflict((existing) =>
      existing.column('name').doUpdateSet((eb) => ({ value: eb('counters.value', '+', 1) })),
    )
    .returning('value')
    .executeTakeFirstOrThrow();
  return value;
}
