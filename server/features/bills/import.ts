import { invoiceKey, type BillLine } from '#shared/rules/carrier-bills.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { formatRate, showDollars, type Rate } from '#shared/rules/money.ts';
import { counted } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { recordHistory } from '#server/core/history.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { emptyReview, type Review } from '#server/imports/importer.ts';
import { importPipeline } from '#server/imports/pipeline.ts';
import { billLayouts, type BillEntry, type BillScope, type StatedLine } from './layout.ts';
import { addLines, lockBills } from './lines.ts';
import { matchNumbers } from './match.ts';

type Bill = Stored<'carrier_bills'>;

function showAmount(amount: Rate): string {
  return showDollars(formatRate(amount));
}

function byInvoice(lines: readonly StatedLine[]): Map<string, StatedLine[]> {
  return Map.groupBy(lines, ({ invoice }) => invoiceKey(invoice));
}

function findBill(db: Db, numberKey: string): Promise<Bill | undefined> {
  return db
    .selectFrom('carrier_bills')
    .selectAll()
    .where('number_key', '=', numberKey)
    .executeTakeFirst();
}

async function reviewAgainst(
  db: Db,
  bill: Bill,
  lines: readonly StatedLine[],
  outcome: Review<StatedLine>,
): Promise<void> {
  const taken = await inChunks(new Set(lines.map(({ tracking_key }) => tracking_key)), (keys) =>
    db
      .selectFrom('carrier_bill_lines')
      .select(['tracking_key', 'charge_type_key', 'amount'])
      .where('bill_id', '=', bill.id)
      .where('tracking_key', 'in', keys)
      .execute(),
  );
  const keyOf = (line: BillLine): string => `${line.tracking_key} ${line.charge_type_key}`;
  const amounts = new Map(taken.map((line) => [keyOf(line), line.amount]));
  for (const line of lines) {
    const amount = amounts.get(keyOf(line));
    if (amount === undefined) outcome.plans.push(line);
    else if (amount === line.amount) outcome.unchanged += 1;
    else
      outcome.problems.push({
        row: line.row,
        field: 'amount',
        message: `Invoice ${bill.number} already has this line at ${showAmount(amount)}, and here it is ${showAmount(line.amount)}. If the bill was reissued, delete the earlier one`,
      });
  }
}

async function noteUnmatched(db: Db, { plans, notes }: Review<StatedLine>): Promise<void> {
  const matches = await matchNumbers(db, plans);
  const unmatched = plans.filter(({ tracking_key }) => !matches.has(tracking_key));
  if (!unmatched[0]) return;
  notes.push({
    row: unmatched[0].row,
    field: 'tracking_id',
    message: `No shipment matches ${counted(unmatched.length, 'line')}, starting with this one. They are imported, and marked "No shipment"`,
  });
}

async function review(
  db: Db,
  { includes_gst }: BillScope,
  entries: readonly BillEntry[],
): Promise<Review<StatedLine>> {
  const outcome = emptyReview<StatedLine>();
  for (const [numberKey, lines] of byInvoice(entries.flat())) {
    const bill = await findBill(db, numberKey);
    if (!bill) for (const line of lines) outcome.plans.push(line);
    else if (bill.includes_gst === includes_gst) await reviewAgainst(db, bill, lines, outcome);
    else
      outcome.problems.push({
        row: lines[0]?.row ?? 0,
        field: 'invoice',
        message: `Invoice ${bill.number} was uploaded as ${bill.includes_gst ? 'including' : 'before'} GST. Choose the same, or delete that bill first`,
      });
  }
  // Only the preview shows notes.
  if (!db.isTransaction) await noteUnmatched(db, outcome);
  return outcome;
}

async function openBill(run: Command, scope: BillScope, number: string): Promise<number> {
  const number_key = invoiceKey(number);
  const known = await findBill(run.trx, number_key);
  if (known) return known.id;
  const { includes_gst, gst_rate } = scope;
  const { id } = await run.trx
    .insertInto('carrier_bills')
    .values({ number, number_key, includes_gst, gst_rate, uploaded_at: run.now.toISOString() })
    .returning('id')
    .executeTakeFirstOrThrow();
  await recordHistory(run, 'carrier_bills', { id, action: `uploaded ${number}` });
  return id;
}

export const billImport = importPipeline<BillScope, BillEntry, StatedLine>({
  name: 'carrier bill',
  layouts: billLayouts,
  batchSize: 50,
  describe: (lines) => ({
    Invoice: lines[0]?.invoice ?? '',
    'Tracking number': lines[0]?.tracking_id ?? '',
    'Charge types': lines.map(({ charge_type }) => charge_type).join(', '),
    Amount: showAmount(sumOf(lines, ({ amount }) => amount)),
  }),
  lock: lockBills,
  review,
  async apply(run, scope, plans) {
    for (const lines of byInvoice(plans).values()) {
      const bill_id = await openBill(run, scope, lines[0]?.invoice ?? '');
      await addLines(
        run.trx,
        lines.map(({ row: _row, invoice: _invoice, ...line }) => ({ ...line, bill_id })),
      );
    }
  },
});
