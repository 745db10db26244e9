import type { PDFDocument, PDFEmbeddedPage, PDFImage } from '@cantoo/pdf-lib';
import { LABEL } from '#server/documents/layout.ts';
import { OutsideFailure, type Counterpart } from '#server/outside/failure.ts';

const POINTS_PER_MM = 72 / 25.4;
const WIDTH = LABEL.width * POINTS_PER_MM;
const HEIGHT = LABEL.height * POINTS_PER_MM;
/** A6 and 4×6 inches fit with little shrinking. The barcode of an A4 page would no longer scan. */
const SMALLEST_SCALE = 0.85;

export interface LabelFile {
  format: 'pdf' | 'png';
  bytes: Uint8Array;
}

/** The label or manifest exists by now, so a failure to fetch it must not read as "nothing happened". */
export async function fetched(file: Promise<Uint8Array>): Promise<Uint8Array> {
  try {
    return await file;
  } catch (error) {
    if (!(error instanceof OutsideFailure) || error.trouble === 'busy') throw error;
    throw new OutsideFailure('unanswered', `A file could not be fetched. ${error.message}`);
  }
}

async function readable<Content>({ name }: Counterpart, read: Promise<Content>): Promise<Content> {
  return read.catch(() => {
    throw new OutsideFailure('unanswered', `${name} sent a file that Packhouse cannot read.`);
  });
}

async function pagesOf(
  pdf: PDFDocument,
  { format, bytes }: LabelFile,
): Promise<(PDFEmbeddedPage | PDFImage)[]> {
  if (format === 'png') return [await pdf.embedPng(bytes)];
  const { PDFDocument } = await import('@cantoo/pdf-lib');
  const pages = await pdf.embedPages((await PDFDocument.load(bytes)).getPages());
  if (pages.length === 0) throw new Error('No pages');
  await pdf.flush();
  return pages;
}

/**
 * One 100×150 mm page from each parcel's file, in their order. Any further pages, such as customs
 * copies, follow the last label.
 */
export async function labelPdf(
  carrier: Counterpart,
  files: readonly LabelFile[],
): Promise<Uint8Array> {
  const { degrees, PDFDocument, PDFImage } = await import('@cantoo/pdf-lib');
  const pdf = await PDFDocument.create();
  const drawings = [];
  for (const file of files) drawings.push(await readable(carrier, pagesOf(pdf, file)));
  const labels = drawings.flatMap((pages) => pages.slice(0, 1));

  for (const drawing of [...labels, ...drawings.flatMap((pages) => pages.slice(1))]) {
    const isSideways = drawing.width > drawing.height;
    const across = Math.min(drawing.width, drawing.height);
    const down = Math.max(drawing.width, drawing.height);
    const scale = Math.min(WIDTH / across, HEIGHT / down);
    const place = {
      ...drawing.scale(scale),
      x: (WIDTH + (isSideways ? across : -across) * scale) / 2,
      y: (HEIGHT - down * scale) / 2,
      rotate: degrees(isSideways ? 90 : 0),
    };
    const page = pdf.addPage([WIDTH, HEIGHT]);
    if (drawing instanceof PDFImage) page.drawImage(drawing, place);
    else if (scale >= SMALLEST_SCALE || !labels.includes(drawing)) page.drawPage(drawing, place);
    else {
      throw new OutsideFailure(
        'refused',
        `${carrier.name} drew the label on a page too large for a 100×150 mm label. Check the account's label layout.`,
      );
    }
  }
  return pdf.save();
}

export async function joinedPdf(
  carrier: Counterpart,
  files: readonly Uint8Array[],
): Promise<Uint8Array> {
  const { PDFDocument } = await import('@cantoo/pdf-lib');
  const pdf = await PDFDocument.create();
  async function append(file: Uint8Array): Promise<void> {
    const source = await PDFDocument.load(file);
    for (const page of await pdf.copyPages(source, source.getPageIndices())) pdf.addPage(page);
  }
  for (const file of files) await readable(carrier, append(file));
  return pdf.save();
}
