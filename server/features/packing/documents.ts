import type { Dpi, PackJob } from '#shared/api/packing.ts';
import type { Download } from '#shared/contract/files.ts';
import { addressLines } from '#shared/rules/address.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { formatDecimal } from '#shared/rules/decimal.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { joined } from '#shared/rules/text.ts';
import type { Addressee, LabelContent } from '#server/db/tables/orders.ts';
import { LABEL, type Element } from '#server/documents/layout.ts';
import { Report } from '#server/documents/report.ts';
import { textBox, textWidth } from '#server/documents/text.ts';
import { toZpl } from '#server/documents/zpl.ts';
import type { Order } from '../orders/index.ts';

interface LabelFormat {
  format: 'pdf' | 'zpl';
  dpi: Dpi;
}

const MARGIN = 4;
const WIDTH = LABEL.width - 2 * MARGIN;

export function warmUp(): void {
  textWidth('0', 1, false);
  textWidth('0', 1, true);
}

function box(
  lines: readonly string[],
  y: number,
  height: number,
  size: number,
  bold: boolean = false,
): Element[] {
  return textBox(lines, { x: MARGIN, y, width: WIDTH, height, size, bold });
}

function rule(y: number): Element {
  return { kind: 'rule', x: MARGIN, y, width: WIDTH, thickness: 0.5 };
}

function barcode(value: string): Element[] {
  return [
    { kind: 'barcode', x: 0, y: 84, width: LABEL.width, height: 26, value },
    ...box([value], 111, 8, 5.5, true),
  ];
}

function recipientLines(to: Addressee, homeCountry?: string): string[] {
  const company = to.company_name === to.contact_name ? '' : to.company_name;
  return [to.contact_name, company, ...addressLines(to, homeCountry)].filter(Boolean);
}

async function labelFile(
  name: string,
  page: Element[],
  { format, dpi }: LabelFormat,
): Promise<Download> {
  if (format === 'zpl') {
    return {
      name: `${name}.zpl`,
      type: 'application/vnd.zebra.zpl',
      bytes: await toZpl(LABEL, page, dpi),
    };
  }
  const { toPdf } = await import('#server/documents/pdf.ts');
  return toPdf(name, LABEL, [page]);
}

export function shippingLabel(label: LabelContent, format: LabelFormat): Promise<Download> {
  const { to, from } = label;
  const weight = `${formatDecimal(label.weight, 3, 2)} kg`;
  const page = [
    ...box([label.shipper_name], 4, 10, 7.5, true),
    ...box([label.service_name], 14, 7, 5),
    rule(22),
    ...box([joined(['DELIVER TO', to.phone && `Phone ${to.phone}`], '   ')], 24, 4.5, 3.2),
    ...box(recipientLines(to, from.country_iso2), 29, 41, 6, true),
    rule(71),
    ...box([`Ref ${label.reference}`], 72.5, 5, 3.8, true),
    ...box([`${label.order_number}   ${weight}   ${showDay(label.sent_on)}`], 77.5, 5, 3.6),
    ...barcode(label.tracking_id),
    rule(121),
    ...box(['FROM', from.name, ...addressLines(from, to.country_iso2)], 123, 23, 3.4),
  ];
  return labelFile(label.tracking_id, page, format);
}

export function testLabel(format: LabelFormat): Promise<Download> {
  const page = [
    rule(4),
    ...box(['Packhouse test label'], 8, 10, 7.5, true),
    ...box(
      [
        `Drawn for ${format.dpi} dpi.`,
        'Both lines should be near the edges, and the barcode should scan.',
      ],
      22,
      30,
      5,
    ),
    ...barcode('PACKHOUSE'),
    rule(146),
  ];
  return labelFile('test-label', page, format);
}

export async function packingList(order: Order, lines: PackJob['lines']): Promise<Download> {
  const number = orderNumber(order.id);
  const report = new Report(`Packing list ${number}`);
  report.barcode(number);
  report.heading('Packing list');
  report.columns([
    ['Deliver to', ...recipientLines(order)],
    ['Order', order.reference, order.organisation_name, number, order.shipping_method],
  ]);
  if (order.note) report.columns([['Note', order.note]]);
  report.table(
    [
      { title: 'SKU', width: 42 },
      { title: 'Item', width: 78 },
      { title: 'From', width: 42 },
      { title: 'Quantity', width: 18, align: 'right' },
    ],
    lines.map(({ sku, name, places, quantity }) => [sku, name, places, String(quantity)]),
  );
  return report.toPdf(`packing-list-${number}`);
}
