import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import type { Download } from '#shared/contract/files.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { fontOf, runsOf, type Face } from './fonts.ts';
import { MAX_MODULE_MM, QUIET_ZONE } from './layout.ts';
import type { Barcode, Element, PageSize, Text } from './layout.ts';
import { runWidth } from './text.ts';

const POINTS_PER_MM = 72 / 25.4;
/** A dot of a 203 dpi printer. Bars of whole dots stay readable when such a printer draws the PDF. */
const DOT_MM = 25.4 / 203;

function points(millimetres: number): number {
  return millimetres * POINTS_PER_MM;
}

/** PDFKit takes a font that is already open, which its types do not say. That spares parsing it for each document. */
function sourceOf(face: Face): string {
  return fontOf(face) as unknown as string;
}

function drawText(pdf: PDFKit.PDFDocument, { x, y, text, size, bold }: Text): void {
  let left = x;
  for (const run of runsOf(text, bold)) {
    pdf
      .font(sourceOf(run.face), points(size))
      .text(run.text, points(left), points(y), { lineBreak: false, baseline: 'alphabetic' });
    left += runWidth(run, size);
  }
}

async function drawBarcode(
  pdf: PDFKit.PDFDocument,
  { x, y, width, height, value }: Barcode,
): Promise<void> {
  const { default: bwip } = await import('bwip-js/generic');
  const [symbol] = bwip.raw({ bcid: 'code128', text: value });
  const widths = symbol && 'sbs' in symbol ? symbol.sbs : [];
  const modules = sumOf(widths, (each) => each);
  const moduleMm =
    Math.floor(Math.min(MAX_MODULE_MM, width / (modules + 2 * QUIET_ZONE)) / DOT_MM) * DOT_MM;
  let left = Math.round((x + (width - modules * moduleMm) / 2) / DOT_MM) * DOT_MM;
  for (const [index, span] of widths.entries()) {
    if (index % 2 === 0) pdf.rect(points(left), points(y), points(span * moduleMm), points(height));
    left += span * moduleMm;
  }
  pdf.fill();
}

export async function toPdf(
  name: string,
  size: PageSize,
  pages: Iterable<readonly Element[]>,
): Promise<Download> {
  const pdf = new PdfDocument({
    autoFirstPage: false,
    font: sourceOf('regular'),
    info: { Title: name, Creator: 'Packhouse' },
  });

  const bytes = buffer(pdf);
  for (const page of pages) {
    pdf.addPage({ size: [points(size.width), points(size.height)], margin: 0 });
    for (const element of page) {
      if (element.kind === 'text') drawText(pdf, element);
      else if (element.kind === 'barcode') await drawBarcode(pdf, element);
      else
        pdf
          .rect(
            points(element.x),
            points(element.y),
            points(element.width),
            points(element.thickness),
          )
          .fill();
    }
  }
  pdf.end();
  return { name: `${name}.pdf`, type: 'application/pdf', bytes: await bytes };
}
