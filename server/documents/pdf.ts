import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import type { Download } from '#shared/contract/files.ts';
import { barsOf } from './code128.ts';
import { fontOf, runsOf, type Face } from './fonts.ts';
import type { Element, PageSize, Picture, Rule, Text } from './layout.ts';
import { runWidth } from './text.ts';

const POINTS_PER_MM = 72 / 25.4;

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

function drawRules(pdf: PDFKit.PDFDocument, rules: readonly Rule[]): void {
  for (const { x, y, width, thickness } of rules)
    pdf.rect(points(x), points(y), points(width), points(thickness));
  pdf.fill();
}

function drawPicture(pdf: PDFKit.PDFDocument, { x, y, width, height, bytes }: Picture): void {
  pdf.image(Buffer.from(bytes), points(x), points(y), {
    fit: [points(width), points(height)],
    align: 'right',
  });
}

export async function toPdf(
  name: string,
  size: PageSize,
  pages: Iterable<readonly (Element | Picture)[]>,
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
      else if (element.kind === 'picture') drawPicture(pdf, element);
      else drawRules(pdf, element.kind === 'barcode' ? await barsOf(element) : [element]);
    }
  }
  pdf.end();
  return { name: `${name}.pdf`, type: 'application/pdf', bytes: await bytes };
}
