import type { NumberRun } from '#shared/api/backups.ts';
import type { FieldChanges } from '#shared/contract/history.ts';
import { isIssued, REPLACED } from '#server/backups/restore.ts';
import type { Command } from '#server/core/command.ts';
import { recordHistory } from '#server/core/history.ts';
import { PAUSE_MARK } from '#server/core/pause.ts';
import { conflict, invalidField } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { shippers } from '../shippers/index.ts';
import { THE_BACKUP_SETTINGS } from './settings.ts';

const TITLES: Record<string, string> = { invoice: 'Invoices', credit_note: 'Credit notes' };

/** Every run of numbers that the restored data has, may need, or replaced. */
export async function numberRuns(db: Db): Promise<NumberRun[]> {
  const counters = await db.selectFrom('counters').selectAll().execute();
  const values = new Map(counters.map(({ name, value }) => [name, value]));
  const drawn = await shippers.live(db, { carrier: 'rate_card', has_own_labels: false }).execute();
  const names = new Set([
    ...Object.keys(TITLES),
    ...drawn.map(({ tracking_prefix }) => `tracking ${tracking_prefix}`),
    ...counters.map(({ name }) => name.replace(REPLACED, '')).filter(isIssued),
  ]);
  return Array.from(names, (counter) => {
    const least = (values.get(counter) ?? 0) + 1;
    const suggested = Math.max(least, (values.get(REPLACED + counter) ?? 0) + 1);
    return {
      counter,
      title: TITLES[counter] ?? counter.replace('tracking', 'Tracking numbers of'),
      least,
      suggested,
    };
  });
}

export async function confirmNumbers(
  run: Command,
  given: readonly { counter: string; next: number }[],
): Promise<void> {
  const { trx } = run;
  const mark = await trx
    .deleteFrom('counters')
    .where('name', '=', PAUSE_MARK)
    .returning('name')
    .executeTakeFirst();
  if (!mark) throw conflict('not_paused', 'The numbers have been confirmed already.');
  const changes: FieldChanges = {};
  for (const { counter, title, least, suggested } of await numberRuns(trx)) {
    const index = given.findIndex((each) => each.counter === counter);
    const next = given[index]?.next;
    if (next === undefined) throw invalidField('numbers', `Give the next number for ${title}`);
    if (next < suggested)
      throw invalidField(
        `numbers.${index}.next`,
        `Numbers up to ${suggested - 1} have been issued`,
      );
    changes[title] = { before: least, after: next };
    if (next === least) continue;
    await trx
      .insertInto('skipped_numbers')
      .values({ counter, first_skipped: least, last_skipped: next - 1 })
      .execute();
    await trx
      .insertInto('counters')
      .values({ name: counter, value: next - 1 })
      .onConflict((existing) => existing.column('name').doUpdateSet({ value: next - 1 }))
      .execute();
  }
  await trx.deleteFrom('counters').where('name', 'like', `${REPLACED}%`).execute();
  await recordHistory(run, 'backup_settings', {
    ...THE_BACKUP_SETTINGS,
    action: 'numbers confirmed after a restore',
    changes,
  });
}
