import type { Download } from '#shared/contract/files.ts';
import { showAbn } from '#shared/rules/abn.ts';
import { addressLines } from '#shared/rules/address.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import {
  formatCents,
  formatPercent,
  formatQuantity,
  formatRate,
  showDollars,
  type Cents,
} from '#shared/rules/money.ts';
import { titleCase } from '#shared/rules/text.ts';
import type { InvoiceParties } from '#server/db/tables/billing.ts';
import { Report, type Column } from '#server/documents/report.ts';
import type { ChargeLine } from '../charges/index.ts';
import type { InvoiceDetail } from '../invoices/index.ts';

const SUMMARY_COLUMNS: Column[] = [
  { title: 'Service', width: 140 },
  { title: 'Amount', width: 40, align: 'right' },
];

const DETAIL_COLUMNS: Column[] = [
  { title: 'Date', width: 20 },
  { title: 'Order', width: 32 },
  { title: 'Description', width: 68 },
  { title: 'Quantity', width: 17, align: 'right' },
  { title: 'Rate', width: 21, align: 'right' },
  { title: 'Amount', width: 22, align: 'right' },
];

function dollars(cents: Cents): string {
  return showDollars(formatCents(cents));
}

/** The uploaded accounting PDF is the tax invoice, and one sale may have only one. */
function titleOf({ status, published }: InvoiceDetail): string {
  if (status === 'void') return 'Void invoice';
  return published ? 'Invoice detail' : 'Draft invoice';
}

function partyLines(party: InvoiceParties[keyof InvoiceParties]): string[] {
  return [party.name, party.abn && `ABN ${showAbn(party.abn)}`, ...addressLines(party, 'AU')];
}

function addSummary(report: Report, invoice: InvoiceDetail, lines: readonly ChargeLine[]): void {
  const { subtotal, gst, gross_total } = invoice.invoice_charges;
  const gstFree = sumOf(lines, (line) => (line.is_taxable ? 0 : line.amount));
  const paid = sumOf(invoice.invoice_payments, (payment) => payment.amount - payment.to_wallet);
  const ifAny = (label: string, cents: Cents): string[][] =>
    cents === 0 ? [] : [[label, dollars(cents)]];
  const charged = [
    ...Object.entries(invoice.invoice_line_items).map(([section, { total_amount }]) => [
      titleCase(section),
      dollars(total_amount),
    ]),
    ['Subtotal', dollars(subtotal)],
    [
      `GST (${formatPercent(invoice.gst_rate)}%${gstFree ? ` of ${dollars(subtotal - gstFree)}` : ''})`,
      dollars(gst),
    ],
    ['Total', dollars(gross_total)],
  ];
  const rows = [
    ...charged,
    ...ifAny('Credit applied', -invoice.credit),
    ...ifAny('Paid', -paid),
    ['Outstanding', dollars(invoice.balance)],
  ];
  report.table(SUMMARY_COLUMNS, rows, { boldRows: [charged.length - 1, rows.length - 1] });
}

function detailRow(line: ChargeLine): string[] {
  const isPriced = line.unpriced_reason === null;
  return [
    showDay(line.charged_on),
    line.reference ?? '',
    line.is_taxable ? line.title : `${line.title} (GST-free)`,
    formatQuantity(line.quantity),
    isPriced ? showDollars(formatRate(line.unit_price)) : '',
    isPriced ? dollars(line.amount) : 'Unpriced',
  ];
}

export function invoiceDocument(
  invoice: InvoiceDetail,
  { seller, buyer }: InvoiceParties,
  lines: readonly ChargeLine[],
): Promise<Download> {
  const name = invoice.invoice_no ?? `draft-${invoice.id}`;
  const report = new Report(
    `${seller.name} · ${titleOf(invoice)} ${invoice.invoice_no ?? invoice.id}`,
  );
  report.heading(titleOf(invoice));
  report.columns([
    ['From', ...partyLines(seller), seller.email, seller.phone],
    ['Billed to', ...partyLines(buyer), buyer.contact_name && `Attention: ${buyer.contact_name}`],
    [
      invoice.invoice_no ?? `Draft ${invoice.id}`,
      invoice.accounting_invoice_no && `Tax invoice ${invoice.accounting_invoice_no}`,
      invoice.invoice_date ? `Issued ${showDay(invoice.invoice_date)}` : '',
      invoice.due_date ? `Due ${showDay(invoice.due_date)}` : '',
      `${showDay(invoice.date_from)} to ${showDay(invoice.date_to)}`,
      `Orders sent: ${invoice.total_orders_sent}`,
    ],
  ]);
  addSummary(report, invoice, lines);
  if (invoice.unpriced_count > 0) {
    report.columns([
      ['Not final', `Unpriced items left out of these totals: ${invoice.unpriced_count}`],
    ]);
  }
  if (seller.payment_details) report.columns([['How to pay', seller.payment_details]]);

  report.newPage();
  report.heading('Detail, before GST', 5);
  report.table(DETAIL_COLUMNS, lines.map(detailRow), { small: true });
  return report.toPdf(name);
}
