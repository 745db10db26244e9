import { barcodeKey, barcodeKeys, scannedText } from './barcodes.ts';
import { sumOf } from './decimal.ts';
import { fold } from './text.ts';

export interface PackLine {
  id: number;
  sku: string;
  name: string;
  barcode: string;
  quantity: number;
  /** Grams and millimetres per unit; null where nobody has measured it. */
  weight: number | null;
  length: number | null;
  width: number | null;
  height: number | null;
}

/** Units scanned so far, by line id. */
export type Tally = ReadonlyMap<number, number>;

export type ScanOutcome = { line: PackLine; refusal?: never } | { refusal: string; line?: never };

function linesNamedBy(scan: string, lines: readonly PackLine[]): PackLine[] {
  for (const key of barcodeKeys(scan)) {
    const found = lines.filter((line) => line.barcode !== '' && barcodeKey(line.barcode) === key);
    if (found.length > 0) return found;
  }
  return lines.filter((line) => fold(line.sku) === fold(scannedText(scan)));
}

/** A scan is resolved within the order at hand, since two clients may share a barcode. */
export function judgeScan(scan: string, lines: readonly PackLine[], tally: Tally): ScanOutcome {
  const named = linesNamedBy(scan, lines);
  const line = named.find(({ id, quantity }) => (tally.get(id) ?? 0) < quantity);
  if (line) return { line };
  const [full] = named;
  return full
    ? { refusal: `Too many: this order takes only ${full.quantity} of ${full.sku}. Put it aside.` }
    : { refusal: `Wrong item: ${scannedText(scan)} is not on this order. Put it aside.` };
}

/** Why these scans are not exactly the order's contents, or undefined if they are. */
export function scansRefusal(
  scans: readonly string[],
  lines: readonly PackLine[],
): string | undefined {
  const tally = new Map<number, number>();
  for (const scan of scans) {
    const { line, refusal } = judgeScan(scan, lines, tally);
    if (!line) return refusal;
    tally.set(line.id, (tally.get(line.id) ?? 0) + 1);
  }
  const short = lines.find(({ id, quantity }) => (tally.get(id) ?? 0) < quantity);
  return short && `Only ${tally.get(short.id) ?? 0} of ${short.quantity} × ${short.sku} scanned.`;
}

/** Grams, or undefined while any SKU has no weight. */
export function contentsWeight(lines: readonly PackLine[]): number | undefined {
  if (lines.some((line) => line.weight === null)) return undefined;
  return sumOf(lines, (line) => (line.weight ?? 0) * line.quantity);
}
