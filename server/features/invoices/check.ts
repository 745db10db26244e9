import { sql } from 'kysely';
import { formatCents } from '#shared/rules/money.ts';
import { countOf, total } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { totalsOfLines, type StoredInvoice } from './store.ts';

async function faultsOf(db: Db, invoice: StoredInvoice): Promise<(string | false)[]> {
  const { id, status } = invoice;
  const isLive = status !== 'cancelled' && status !== 'void';
  const held = isLive ? 0 : await countOf(db.selectFrom('charges').where('invoice_id', '=', id));
  const lines = status === 'cancelled' ? invoice : await totalsOfLines(db, invoice);
  const payments = await db
    .selectFrom('payments')
    .select([total('amount').as('received'), total('to_wallet').as('excess')])
    .where('invoice_id', '=', id)
    .executeTakeFirstOrThrow();
  const wallet = await db
    .selectFrom('wallet_transactions')
    .select(total('amount').as('net'))
    .where('organisation_id', '=', invoice.organisation_id)
    .where('invoice_id', '=', id)
    .executeTakeFirstOrThrow();
  const paid = payments.received - payments.excess;
  const walletNet = payments.excess + (status === 'void' ? paid : -invoice.credit);
  const isOff = (['subtotal', 'gst', 'total'] as const).some(
    (figure) => invoice[figure] !== lines[figure],
  );
  return [
    held > 0 && `Invoice ${id} is ${status}, but still holds ${held} charges`,
    isOff &&
      `Invoice ${id} shows ${formatCents(invoice.total)}, but its charges come to ${formatCents(lines.total)}`,
    invoice.paid !== paid &&
      `Invoice ${id} shows ${formatCents(invoice.paid)} paid, but its payments come to ${formatCents(paid)}`,
    wallet.net !== walletNet && `Invoice ${id} does not agree with its wallet transactions`,
  ];
}

export async function checkInvoices(db: Db): Promise<string[]> {
  const invoices = await db.selectFrom('invoices').selectAll().execute();
  const faults: (string | false)[] = [];
  for (const invoice of invoices) faults.push(...(await faultsOf(db, invoice)));

  const numbers = invoices.flatMap(({ sequence }) => sequence ?? []).toSorted((a, b) => a - b);
  const gap = numbers.findIndex((sequence, index) => sequence !== index + 1);
  const overdrawn = await db
    .selectFrom('wallet_transactions')
    .select('organisation_id')
    .groupBy('organisation_id')
    .having(sql`sum(amount)`, '<', 0)
    .execute();
  return [
    ...faults,
    gap >= 0 && `No invoice has the number ${gap + 1}`,
    ...overdrawn.map(
      ({ organisation_id }) => `The wallet of organisation ${organisation_id} is below zero`,
    ),
  ].filter((fault) => fault !== false);
}
