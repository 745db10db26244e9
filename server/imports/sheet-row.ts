import type { z } from 'zod';
import { REQUIRED } from '#shared/contract/fields.ts';
import { parseDecimal } from '#shared/rules/decimal.ts';
import { counted, fold, tidy } from '#shared/rules/text.ts';
import type { FieldProblem } from './importer.ts';

/** What the rows of one sheet share. */
export interface SheetContext {
  /** Each field's column. */
  positions: ReadonlyMap<string, number>;
  /** Files that are separated by semicolons or tabs may come from a decimal-comma spreadsheet. */
  mayUseDecimalComma: boolean;
  problems: FieldProblem[];
  notes: FieldProblem[];
}

const GROUPED_BY_SPACES = /^\d{1,3}( \d{3})+([.,]\d+)?$/;
const GROUPED_BY_COMMAS = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const THOUSANDS_OR_DECIMALS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** One row of an uploaded sheet, read by field name. */
export class SheetRow {
  /** As the spreadsheet numbers it. */
  readonly number: number;
  readonly #cells: readonly string[];
  readonly #sheet: SheetContext;

  constructor(number: number, cells: readonly string[], sheet: SheetContext) {
    this.number = number;
    this.#cells = cells;
    this.#sheet = sheet;
  }

  /** Blank if the file has no such column. */
  text(field: string): string {
    const cell = tidy(this.#cells[this.#sheet.positions.get(field) ?? -1] ?? '');
    // Our CSV exports put an apostrophe before text that a spreadsheet would run as a formula.
    return cell.replace(/^'(?='*[-=+@])/, '');
  }

  /** A number however it was spelled, as a plain decimal. Anything else is given back as it is. */
  numeral(field: string, text: string = this.text(field)): string {
    const cell = text.normalize('NFKC');
    if (this.#sheet.mayUseDecimalComma && THOUSANDS_OR_DECIMALS.test(cell)) {
      this.refuse(field, `"${cell}" could be thousands or decimals. Write it with no separator`);
    }
    if (GROUPED_BY_COMMAS.test(cell)) return cell.replaceAll(',', '');
    const ungrouped = GROUPED_BY_SPACES.test(cell) ? cell.replaceAll(' ', '') : cell;
    return /^\d+,\d+$/.test(ungrouped) ? ungrouped.replace(',', '.') : ungrouped;
  }

  /** The number in `field`, or else the one in `largerField` with its point moved `places` right. */
  measure(field: string, largerField: string, places: number): string {
    const larger = this.numeral(largerField);
    if (this.text(field) !== '' || larger === '') return this.numeral(field);
    const converted = parseDecimal(larger, places);
    if (converted === undefined)
      this.refuse(
        largerField,
        `Please enter a number with at most ${places} decimals (found "${larger}")`,
      );
    return String(converted ?? '');
  }

  /** The values as `schema` gives them, or undefined after putting its complaints on this row. */
  parse<Schema extends z.ZodType>(
    schema: Schema,
    values: Record<string, string>,
  ): z.output<Schema> | undefined {
    const { data, error } = schema.safeParse(values);
    for (const { path, message } of error?.issues ?? []) {
      const field = String(path[0]);
      const cell = this.text(field);
      const quoted = cell === '' || message.includes(cell) ? '' : ` (found "${cell.slice(0, 40)}")`;
      this.refuse(
        field,
        message === REQUIRED ? 'This cell is blank, and needs a value' : message + quoted,
      );
    }
    return data;
  }

  refuse(field: string, message: string): void {
    this.#sheet.problems.push({ row: this.number, field, message });
  }

  note(field: string, message: string): void {
    this.#sheet.notes.push({ row: this.number, field, message });
  }
}

/** Gives a function that refuses a row whose `key` an earlier row has, and says if it was the first. */
export function repeatGuard(): (row: SheetRow, field: string, key: string) => boolean {
  const firstRows = new Map<string, number>();
  return (row, field, key) => {
    const first = firstRows.get(key);
    if (first === undefined) firstRows.set(key, row.number);
    else row.refuse(field, `Row ${first} has this too`);
    return first === undefined;
  };
}

/** An export may cover several clients or warehouses. Rows that name another are left out. */
export function rowsOf(owner: string, field: string, rows: readonly SheetRow[]): SheetRow[] {
  const byOwner = Map.groupBy(rows, (row) => fold(row.text(field) || owner));
  for (const [key, [first, ...others]] of byOwner) {
    if (key === fold(owner)) continue;
    first?.note(
      field,
      `${counted(others.length + 1, 'row')} of ${first.text(field)} left out: this upload is for ${owner}`,
    );
  }
  return byOwner.get(fold(owner)) ?? [];
}

/** Only the cells that have something in them, and the `required` ones whether they do or not. */
export function filled(
  cells: Record<string, string>,
  ...required: string[]
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(cells).filter(([field, cell]) => cell !== '' || required.includes(field)),
  );
}
