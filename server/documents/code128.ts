import { sumOf } from '#shared/rules/decimal.ts';
import { MAX_MODULE_MM, QUIET_ZONE, type Barcode, type Rule } from './layout.ts';

/** The widths of a barcode's bars and spaces in turn, in modules, starting with a bar. */
async function spansOf(value: string): Promise<number[]> {
  const { default: bwip } = await import('bwip-js/generic');
  const [symbol] = bwip.raw({ bcid: 'code128', text: value });
  return symbol && 'sbs' in symbol ? symbol.sbs : [];
}

/** A dot of a 203 dpi printer. Bars of whole dots stay readable when such a printer draws the PDF. */
const DOT_MM = 25.4 / 203;

export async function barsOf({ x, y, width, height, value }: Barcode): Promise<Rule[]> {
  const spans = await spansOf(value);
  const modules = sumOf(spans, (each) => each);
  const moduleMm =
    Math.floor(Math.min(MAX_MODULE_MM, width / (modules + 2 * QUIET_ZONE)) / DOT_MM) * DOT_MM;
  let left = Math.round((x + (width - modules * moduleMm) / 2) / DOT_MM) * DOT_MM;
  const bars: Rule[] = [];
  for (const [index, span] of spans.entries()) {
    if (index % 2 === 0)
      bars.push({ kind: 'rule', x: left, y, width: span * moduleMm, thickness: height });
    left += span * moduleMm;
  }
  return bars;
}
