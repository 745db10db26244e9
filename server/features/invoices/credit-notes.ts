import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { creditNoteNumber, outstanding } from '#shared/rules/invoice-status.ts';
import { creditedGst, formatCents, showDollars, type Cents } from '#shared/rules/money.ts';
import type { Command } from '#server/core/command.ts';
import { issueNumber } from '#server/core/counters.ts';
import { invalidField } from '#server/core/refusal.ts';
import { inChunks, insertAll, total } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { creditedOn } from '../charges/index.ts';
import { companyDay, lockInvoice, settle } from './store.ts';
import { postToWallet } from './wallet.ts';

type Request = z.output<typeof api.invoices.credit.input>;

/** Refuses a line that is not the invoice's, or that asks for more than is left of it. Gives the taxable part. */
async function checkLines(trx: Db, { id, lines }: Request): Promise<Cents> {
  const charges = await inChunks(
    lines.map((line) => line.charge_id),
    (ids) =>
      trx
        .selectFrom('charges')
        .select([
          'id',
          'invoice_id',
          'title',
          'amount',
          'is_taxable',
          creditedOn('charges.id').as('credited'),
        ])
        .where('id', 'in', ids)
        .execute(),
  );
  const own = new Map(
    charges.filter((each) => each.invoice_id === id).map((each) => [each.id, each]),
  );
  const seen = new Set<number>();
  for (const [index, { charge_id, amount }] of lines.entries()) {
    const charge = own.get(charge_id);
    if (!charge) throw invalidField(`lines.${index}.charge_id`, 'This line is not on the invoice');
    if (seen.has(charge_id))
      throw invalidField(`lines.${index}.charge_id`, 'This line is listed twice');
    seen.add(charge_id);
    const left = Math.max(0, charge.amount - charge.credited);
    if (amount > left)
      throw invalidField(
        `lines.${index}.amount`,
        `Only ${showDollars(formatCents(left))} of ${charge.title} is left to credit`,
      );
  }
  return sumOf(lines, (line) => (own.get(line.charge_id)?.is_taxable ? line.amount : 0));
}

/** What the invoice's credit notes have taken off its taxable lines, before GST. */
export async function taxableCredited(db: Db, invoiceId: number): Promise<Cents> {
  const { taxable } = await db
    .selectFrom('credit_notes')
    .innerJoin('credit_note_lines', 'credit_note_id', 'credit_notes.id')
    .innerJoin('charges', 'charges.id', 'charge_id')
    .select(total('credit_note_lines.amount').as('taxable'))
    .where('credit_notes.invoice_id', '=', invoiceId)
    .where('is_taxable', '=', true)
    .executeTakeFirstOrThrow();
  return taxable;
}

export async function issueCreditNote(run: Command, request: Request): Promise<void> {
  const { trx, now } = run;
  const { id, reason, lines } = request;
  const invoice = await lockInvoice(trx, id, 'credit');
  const taxable = await checkLines(trx, request);

  const subtotal = sumOf(lines, (line) => line.amount);
  const gst = creditedGst(await taxableCredited(trx, id), taxable, invoice.gst_rate);
  const applied = Math.min(subtotal + gst, outstanding(invoice));
  const to_wallet = subtotal + gst - applied;
  const sequence = await issueNumber(trx, 'credit_note');
  const note = await trx
    .insertInto('credit_notes')
    .values({
      invoice_id: id,
      sequence,
      reason,
      issued_on: await companyDay(trx, now),
      subtotal,
      gst,
      total: subtotal + gst,
      to_wallet,
      created_at: now.toISOString(),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await insertAll(
    trx,
    'credit_note_lines',
    lines.map((line) => ({ ...line, credit_note_id: note.id })),
  );
  const number = creditNoteNumber(sequence);
  await postToWallet(run, invoice, 'credit_note', to_wallet, number);
  await settle(run, invoice, `credited by ${number}`, { credited: invoice.credited + applied });
}
