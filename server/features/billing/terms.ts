import type { z } from 'zod';
import { OUT_OF_ORDER } from '#shared/api/billing.ts';
import type { api } from '#shared/api/index.ts';
import type { Command } from '#server/core/command.ts';
import { records } from '#server/core/records.ts';
import { invalidField } from '#server/core/refusal.ts';
import { command, type PublicContext } from '#server/http/handler.ts';
import { recalculate } from '../invoices/index.ts';
import { organisations } from '../organisations/index.ts';
import { bookPeriods, planPeriods, type Client } from '../periods/index.ts';

export const recurringFees = records('recurring_fees', {
  noun: 'recurring fee',
  async check(_trx, { starts_on, ends_on }) {
    if (ends_on !== null && ends_on < starts_on) throw invalidField('ends_on', OUT_OF_ORDER.error);
  },
});

export async function setTerms(
  run: Command,
  { id, ...changes }: z.output<typeof api.billing.setTerms.input>,
): Promise<Client> {
  const client = await organisations.update(run, { id }, changes);
  const { billing_start, billing_end, monthly_minimum, minimum_from } = client;
  if (minimum_from === null && monthly_minimum > 0)
    throw invalidField('minimum_from', 'A minimum needs a date to start from');
  if (billing_start !== null && billing_end !== null && billing_end < billing_start)
    throw invalidField('billing_end', OUT_OF_ORDER.error);
  await applyTerms(run, id);
  return client;
}

/** Works out afresh the storage, fees and minimum on a client's drafts. */
async function applyTerms(run: Command, id: number): Promise<void> {
  const { trx, now } = run;
  const client = await organisations.find(trx, { id });
  const drafts = await trx
    .selectFrom('invoices')
    .select(['id', 'date_to'])
    .where('organisation_id', '=', id)
    .where('status', '=', 'draft')
    .orderBy('date_to')
    .orderBy('id')
    .execute();

  for (const draft of drafts)
    await bookPeriods(
      trx,
      client,
      draft.id,
      await planPeriods(trx, client, draft.date_to, now, draft.id),
    );
  await recalculate(
    run,
    id,
    drafts.map((draft) => draft.id),
  );
}

/** A handler that changes one of a client's fees, and then its drafts. */
export function changingFee<Input extends { organisation_id: number }, Reply extends object>(
  change: (input: Input, run: Command) => Promise<Reply>,
): (input: Input, context: PublicContext) => Promise<Reply> {
  return command(async (input: Input, run) => {
    await organisations.lock(run.trx, { id: input.organisation_id });
    const saved = await change(input, run);
    await applyTerms(run, input.organisation_id);
    return saved;
  });
}
