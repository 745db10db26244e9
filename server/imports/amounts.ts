import { parseDecimal, scale } from '#shared/rules/decimal.ts';
import { RATE_PLACES, type Rate } from '#shared/rules/money.ts';
import type { SheetRow } from './sheet-row.ts';

const CURRENCY = /AUD|AU?\$|\$/i;
const NEGATIVE = /^-(.*)$|^(.*)-$|^\((.*)\)$|^(.*)CR$|^CR(.*)$/i;
/** A spreadsheet's sums carry noise far past the cent. */
const READ_PLACES = 8;
const NOISE = new RegExp(`(?<=\\.\\d{${READ_PLACES}})\\d+$`);
const MAX_DOLLARS = 1_000_000;

/** Dollars that may be negative: -5, ($5.00), 5.00- or 5.00 CR. Undefined after refusing the cell. */
export function signedAmount(row: SheetRow, field: string): Rate | undefined {
  const cell = row.text(field);
  const bare = cell.normalize('NFKC').replace(/[−–]/g, '-').replace(CURRENCY, '').trim();
  // Excel's accounting format shows zero as a dash.
  if (bare === '-') return 0;

  const negated = NEGATIVE.exec(bare)?.slice(1).find(Boolean);
  const size = row.numeral(field, (negated ?? bare.replace(/^\+|DR$/i, '')).trim());
  const steps = /^[\d.]/.test(size)
    ? parseDecimal(size.replace(NOISE, ''), READ_PLACES)
    : undefined;
  if (steps !== undefined && steps <= MAX_DOLLARS * 10 ** READ_PLACES)
    return scale(steps, negated ? -1 : 1, 10 ** (READ_PLACES - RATE_PLACES));

  row.refuse(
    field,
    cell === ''
      ? 'This cell is blank, and needs a value'
      : `Please enter an amount of up to $1,000,000, such as 12.50 or -12.50 (found "${cell.slice(0, 40)}")`,
  );
  return undefined;
}
