import type { z } from 'zod';
import { OUT_OF_ORDER } from '#shared/api/billing.ts';
import type { api } from '#shared/api/index.ts';
import type { Command } from '#server/core/command.ts';
import { records } from '#server/core/records.ts';
import { invalidField } from '#server/core/refusal.ts';
import { organisations } from '../organisations/index.ts';
import type { Client } from '../periods/index.ts';

export const recurringFees = records('recurring_fees', {
  noun: 'recurring fee',
  async check(trx, { organisation_id, starts_on, ends_on }) {
    await organisations.lock(trx, { id: organisation_id });
    if (ends_on !== null && ends_on < starts_on) throw invalidField('ends_on', OUT_OF_ORDER.error);
  },
});

export async function setTerms(
  run: Command,
  { id, ...changes }: z.output<typeof api.billing.setTerms.input>,
): Promise<Client> {
  const client = await organisations.update(run, { id }, changes);
  const { billing_start, billing_end, monthly_minimum } = client;
  if (billing_start === null && monthly_minimum > 0)
    throw invalidField('billing_start', 'A minimum needs a date to start from');
  if (billing_start !== null && billing_end !== null && billing_end < billing_start)
    throw invalidField('billing_end', OUT_OF_ORDER.error);
  return client;
}
