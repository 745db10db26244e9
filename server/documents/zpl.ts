import { readFileSync } from 'node:fs';
import type { Dpi } from '#shared/contract/labels.ts';
import { fontFile, fontOf, isPrintableAscii, runsOf, type Face } from './fonts.ts';
import {
  MAX_MODULE_MM,
  QUIET_ZONE,
  type Barcode,
  type Element,
  type PageSize,
  type Text,
} from './layout.ts';
import { advanceOf, textWidth } from './text.ts';

const MM_PER_INCH = 25.4;
/** How far glyphs reach above and below the baseline, in ems. */
const ASCENT = 1.1;
const DESCENT = 0.35;
const INK_THRESHOLD = 110;

type Dots = (millimetres: number) => number;

/** Field data in which nothing can be taken for a command. */
function fieldData(text: string): string {
  const escaped = text.replace(
    /[_^~\\]/g,
    (character) => `_${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return `^FH^FD${escaped}^FS`;
}

function barcodeZpl({ x, y, width, height, value }: Barcode, dots: Dots): string {
  // Subset B: eleven modules for each character, the start and the check, and thirteen to stop.
  const modules = 11 * (value.length + 2) + 13;
  const moduleDots = Math.min(
    dots(MAX_MODULE_MM),
    Math.floor(dots(width) / (modules + 2 * QUIET_ZONE)),
  );
  const left = dots(x) + Math.floor((dots(width) - modules * moduleDots) / 2);
  // In this subset ">" starts a control code, and ">0" is the character itself.
  return `^FO${left},${dots(y)}^BY${moduleDots}^BCN,${dots(height)},N,N,N${fieldData(value.replaceAll('>', '>0'))}`;
}

const loadedFaces = new Set<Face>();

/** A printer's own font lacks most accents and all other scripts, so such a line goes as a picture. */
async function pictureZpl({ x, y, text, size, bold }: Text, dots: Dots): Promise<string> {
  const { FontLib } = (await import('bwip-js/generic')).default;
  const em = dots(size);
  const baseline = Math.ceil(em * ASCENT);
  const rows = baseline + Math.ceil(em * DESCENT);
  const rowBytes = Math.ceil((dots(textWidth(text, size, bold)) + em / 2) / 8);
  const bits = Buffer.alloc(rows * rowBytes);

  let pen = 0;
  for (const { face, text: run } of runsOf(text, bold)) {
    if (!loadedFaces.has(face)) FontLib.loadFont(face, readFileSync(fontFile(face)));
    loadedFaces.add(face);
    // The rasteriser sizes a font by its ascent, not by its em.
    const ascent = (em * fontOf(face).ascent) / fontOf(face).unitsPerEm;
    for (const character of run) {
      const glyph = FontLib.getglyph(
        FontLib.lookup(face),
        character.codePointAt(0) ?? 0,
        ascent,
        ascent,
      );
      for (let index = 0; index < glyph.width * glyph.height; index += 1) {
        const column = Math.round(pen) + glyph.left + (index % glyph.width);
        const row = baseline - glyph.top + Math.floor(index / glyph.width);
        const isInside = column >= 0 && column < rowBytes * 8 && row >= 0 && row < rows;
        if (!isInside || (glyph.pixels[index] ?? 0) < INK_THRESHOLD) continue;
        const at = row * rowBytes + (column >> 3);
        bits[at] = (bits[at] ?? 0) | (0x80 >> (column & 7));
      }
      pen += advanceOf(face, character) * em;
    }
  }
  const origin = `^FO${dots(x)},${Math.max(0, dots(y) - baseline)}`;
  return `${origin}^GFA,${bits.length},${bits.length},${rowBytes},${bits.toString('hex').toUpperCase()}^FS`;
}

async function elementZpl(element: Element, dots: Dots): Promise<string> {
  if (element.kind === 'barcode') return barcodeZpl(element, dots);
  const [x, y] = [dots(element.x), dots(element.y)];
  if (element.kind === 'rule') {
    const thickness = dots(element.thickness);
    return `^FO${x},${y}^GB${dots(element.width)},${thickness},${thickness}^FS`;
  }
  if (!isPrintableAscii(element.text)) return pictureZpl(element, dots);
  // Font 0 is narrower than the font that the layout was measured with, so the line fits.
  return `^FT${x},${y}^A0N,${dots(element.size)},${dots(element.size)}${fieldData(element.text)}`;
}

export async function toZpl(
  size: PageSize,
  page: readonly Element[],
  dpi: Dpi,
): Promise<Uint8Array> {
  const dots: Dots = (millimetres) => Math.round((millimetres * dpi) / MM_PER_INCH);
  const fields = await Promise.all(page.map((element) => elementZpl(element, dots)));
  const setUp = `^CI28^PW${dots(size.width)}^LL${dots(size.height)}^LH0,0`;
  return Buffer.from(['^XA', setUp, ...fields, '^XZ', ''].join('\n'));
}
