import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { totalsOf } from '#shared/rules/invoice-summary.ts';
import { formatRate } from '#shared/rules/money.ts';
import { overriding } from '#shared/rules/price-overrides.ts';
import type { Command } from '#server/core/command.ts';
import { recordHistory } from '#server/core/history.ts';
import { conflict, found } from '#server/core/refusal.ts';
import { organisations } from '../organisations/index.ts';
import { readCompany } from '../settings/index.ts';
import { findInvoice, lockInvoice } from './store.ts';
import { summarise } from './summary.ts';

export async function recalculate({ trx }: Command, id: number): Promise<void> {
  const invoice = await findInvoice(trx, id);
  const summary = await summarise(trx, invoice);
  await trx
    .updateTable('invoices')
    .set({ summary, ...totalsOf(summary, invoice.gst_rate) })
    .where('id', '=', id)
    .execute();
}

/** Gives the draft's id. Charges from before the period that were never billed come along too. */
export async function generateDraft(
  run: Command,
  period: z.output<typeof api.invoices.generate.input>,
): Promise<number> {
  const { trx, now } = run;
  const organisation = await organisations.lock(trx, { id: period.id });
  const { id } = await trx
    .insertInto('invoices')
    .values({
      organisation_id: organisation.id,
      status: 'draft',
      generation_type: 'manual',
      date_from: period.start_date,
      date_to: period.end_date,
      gst_rate: (await readCompany(trx)).gst_rate,
      created_at: now.toISOString(),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const { numUpdatedRows } = await trx
    .updateTable('charges')
    .set({ invoice_id: id })
    .where('organisation_id', '=', organisation.id)
    .where('invoice_id', 'is', null)
    .where('charged_on', '<=', period.end_date)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) {
    throw conflict(
      'nothing_to_bill',
      `${organisation.name} has no unbilled work up to ${showDay(period.end_date)}.`,
    );
  }
  await recalculate(run, id);
  await recordHistory(run, 'invoices', { id, action: 'generated' });
  return id;
}

export async function priceCharge(
  run: Command,
  input: z.output<typeof api.invoices.priceCharge.input>,
): Promise<void> {
  const { trx } = run;
  const { id, charge_id, unit_price, reason } = input;
  const invoice = await lockInvoice(trx, id);
  if (invoice.status !== 'draft')
    throw conflict('wrong_status', "Only a draft's charges can be priced.");
  const charge = found(
    await trx
      .selectFrom('charges')
      .selectAll()
      .where('id', '=', charge_id)
      .where('invoice_id', '=', id)
      .executeTakeFirst(),
    'charge on this invoice',
  );
  await trx
    .updateTable('charges')
    .set(overriding(charge, { unit_price, reason }))
    .where('id', '=', charge_id)
    .execute();
  await recalculate(run, id);
  const before = charge.unpriced_reason ? null : formatRate(charge.unit_price);
  await recordHistory(run, 'invoices', {
    id,
    action: `${unit_price === 0 ? 'waived' : 'priced'} ${charge.title}`,
    changes: {
      unit_price: { before, after: formatRate(unit_price) },
      reason: { before: null, after: reason },
    },
  });
}
