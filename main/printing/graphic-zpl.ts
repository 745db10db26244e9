import { CallFailed } from '#shared/contract/failure.ts';
import type { Dpi } from '#shared/contract/labels.ts';
import { centredOn, croppedToInk, rowOf, turned, type Bitmap } from './bitmap.ts';

const MM_PER_INCH = 25.4;
const LABEL_MM = { width: 100, height: 150 };
/** What a four-inch head prints, on a six-inch label. */
const LARGEST_MM = { width: 104, height: 153 };
/** ^GF takes at most 99,999 bytes, and a whole label is more. */
const BAND_BYTES = 32_000;

/** Turns and trims a page, but never shrinks it: thinner bars might not scan. */
function onLabel(page: Bitmap, dpi: Dpi): Bitmap {
  const dots = (millimetres: number): number => Math.round((millimetres * dpi) / MM_PER_INCH);
  const fits = ({ width, height }: Bitmap): boolean =>
    width <= dots(LARGEST_MM.width) && height <= dots(LARGEST_MM.height);
  const fitted = (bitmap: Bitmap): Bitmap | undefined =>
    fits(bitmap) ? bitmap : [turned(bitmap)].find(fits);

  const whole = fitted(page);
  if (whole) return whole;
  const ink = fitted(croppedToInk(page));
  if (!ink) {
    throw new CallFailed({
      code: 'too_large',
      message: 'What is on this page does not fit a 100 × 150 mm label.',
    });
  }
  return centredOn(
    ink,
    Math.max(ink.width, dots(LABEL_MM.width)),
    Math.max(ink.height, dots(LABEL_MM.height)),
  );
}

function hexOf(row: Uint8Array): string {
  const bytes = Buffer.alloc(Math.ceil(row.length / 8));
  for (let x = row.indexOf(1); x >= 0 && x < row.length; x += 1)
    bytes[x >> 3] = (bytes[x >> 3] ?? 0) | ((row[x] ?? 0) << (7 - (x & 7)));
  return bytes.toString('hex').toUpperCase();
}

/** In ^GF's data ":" repeats the row above, and "," leaves the rest of a row blank. */
function shortened(rows: readonly string[]): string {
  return rows
    .map((row, index) => (row === rows[index - 1] ? ':' : row.replace(/(?:00)+$/, ',')))
    .join('');
}

export function graphicZpl(page: Bitmap, dpi: Dpi): string {
  const label = onLabel(page, dpi);
  const rows = Array.from({ length: label.height }, (_, y) => hexOf(rowOf(label, y)));
  const rowBytes = Math.ceil(label.width / 8);
  const bandRows = Math.floor(BAND_BYTES / rowBytes);
  const bands: string[] = [];
  for (let top = 0; top < rows.length; top += bandRows) {
    const band = rows.slice(top, top + bandRows);
    const size = band.length * rowBytes;
    bands.push(`^FO0,${top}^GFA,${size},${size},${rowBytes},${shortened(band)}^FS`);
  }
  return ['^XA', `^PW${label.width}^LL${label.height}^LH0,0`, ...bands, '^XZ', ''].join('\n');
}
