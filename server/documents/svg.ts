import { barsOf } from './code128.ts';
import type { Element, PageSize, Rule } from './layout.ts';
import { textWidth } from './text.ts';

function escaped(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function rectangle({ x, y, width, thickness }: Rule): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${thickness}"/>`;
}

async function elementSvg(element: Element): Promise<string> {
  if (element.kind === 'rule') return rectangle(element);
  if (element.kind === 'barcode') return (await barsOf(element)).map(rectangle).join('');
  const { x, y, text, size, bold } = element;
  // The viewer's font may be wider than the one that the page was laid out with.
  const fit = `textLength="${textWidth(text, size, bold)}" lengthAdjust="spacingAndGlyphs"`;
  return `<text x="${x}" y="${y}" font-size="${size}" font-weight="${bold ? 700 : 400}" ${fit}>${escaped(text)}</text>`;
}

/** For showing a page on a screen. */
export async function toSvg(
  { width, height }: PageSize,
  page: readonly Element[],
): Promise<string> {
  const drawn = await Promise.all(page.map(elementSvg));
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="Noto Sans, sans-serif" xml:space="preserve">${drawn.join('')}</svg>`;
}
