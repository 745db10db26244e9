import { MAX_IMPORT_ROWS } from '#shared/contract/imports.ts';
import { fold, tidy } from '#shared/rules/text.ts';
import { invalidField } from '../core/refusal.ts';
import { gridsOf, type Grid } from './grids.ts';
import type { FieldProblem, Layout } from './importer.ts';
import { tooManyRows } from './limits.ts';
import { SheetRow, type SheetContext } from './sheet-row.ts';

export interface Sheet<Entry> {
  layout: string;
  entries: Entry[];
  problems: FieldProblem[];
  notes: FieldProblem[];
  /** The file's own heading for each field. */
  headings: Record<string, string>;
}

interface Match<Entry, Scope> {
  grid: Grid;
  layout: Layout<Entry, Scope>;
  headingIndex: number;
  headings: string[];
  /** For each column, the field that its heading means. */
  fields: (string | undefined)[];
  missing: string[];
}

/** Headings match whatever their case, spacing and punctuation. */
function headingKey(heading: string): string {
  return fold(heading).replace(/[^\p{L}\p{N}]/gu, '');
}

function matchesOf<Entry, Scope>(grid: Grid, layout: Layout<Entry, Scope>): Match<Entry, Scope>[] {
  const fieldsByKey = new Map(
    Object.entries({ ...layout.columns, ...layout.extraColumns }).flatMap(([field, names]) =>
      names.map((name) => [headingKey(name), field]),
    ),
  );
  return grid.top.map((row, headingIndex) => {
    const fields = row.map((heading) => fieldsByKey.get(headingKey(heading)));
    const missing = layout.required.filter((field) => !fields.includes(field));
    return { grid, layout, headingIndex, headings: row.map(tidy), fields, missing };
  });
}

function recognised({ fields }: Pick<Match<unknown, never>, 'fields'>): number {
  return new Set(fields.filter(Boolean)).size;
}

function findHeadings<Entry, Scope>(
  grids: Grid[],
  layouts: readonly Layout<Entry, Scope>[],
): Match<Entry, Scope> {
  const matches = grids
    .flatMap((grid) => layouts.flatMap((layout) => matchesOf(grid, layout)))
    .toSorted((a, b) => recognised(b) - recognised(a));
  const complete = matches.filter(({ missing }) => missing.length === 0);
  // Text of one column reads the same under every separator.
  const sheets = complete.map(({ grid }) => grid).filter(({ isSheet }) => isSheet);
  if (new Set(sheets).size > 1) {
    throw invalidField(
      'file',
      'More than one sheet has these headings. Keep the one to import, and remove the rest',
    );
  }
  if (complete[0]) return complete[0];

  const [nearest] = matches;
  if (!nearest) throw invalidField('file', 'The file is empty');
  const { layout, missing, headingIndex } = nearest;
  const names = missing.map((field) => `"${layout.columns[field]?.[0]}"`).join(', ');
  throw invalidField(
    'file',
    recognised(nearest) === 0
      ? `No row of headings was found. A CSV or .xlsx file needs the columns ${names}, as in the template`
      : `The headings in row ${headingIndex + 1} lack ${names} (${layout.name})`,
  );
}

function remarkOnHeadings<Entry, Scope>(
  match: Match<Entry, Scope>,
  { problems, notes }: SheetContext,
): void {
  const row = match.headingIndex + 1;
  for (const [index, heading] of match.headings.entries()) {
    const field = match.fields[index];
    if (field && match.fields.indexOf(field) < index) {
      const twin = match.headings[match.fields.indexOf(field)];
      problems.push({
        row,
        field,
        message: `"${twin}" and "${heading}" mean the same. Remove one`,
      });
    } else if (!field && match.layout.unsafeToIgnore?.test(heading.replaceAll('_', ' '))) {
      problems.push({
        row,
        field: heading,
        message:
          'This column may change what the rows mean. Give it the template’s heading, or remove it',
      });
    } else if (!field && heading && !match.layout.isForeign) {
      notes.push({
        row,
        field: heading,
        message: 'This column is not one of the template’s, and is not imported',
      });
    }
  }
}

function checkCells<Entry, Scope>(
  row: SheetRow,
  cells: string[],
  { fields }: Match<Entry, Scope>,
): void {
  if (cells.slice(fields.length).some((cell) => cell.trim() !== '')) {
    row.refuse(
      '',
      'This row has more cells than there are headings. Put quotes around a value that holds the separator',
    );
  }
  for (const [index, field] of fields.entries()) {
    if (field && cells[index]?.includes('\uFFFD')) {
      row.refuse(
        field,
        'This holds a character that is not UTF-8. Save the file as "CSV UTF-8" or .xlsx',
      );
    }
  }
}

/** As the first filled cell of a row whose cells are joined by line breaks. */
const TOTALS_LABEL = /^(grand )?totals?:? *(\n|$)/i;

/** Finds the headings wherever they are, and has the matching layout read the rows below them. */
export async function readSheet<Entry, Scope>(
  bytes: Uint8Array,
  layouts: readonly Layout<Entry, Scope>[],
  scope: Scope,
): Promise<Sheet<Entry>> {
  const match = findHeadings(await gridsOf(bytes), layouts);
  const { grid, layout, headingIndex, headings, fields } = match;
  const stranger = headings.find((heading) =>
    layout.ruledOutBy?.some((each) => headingKey(each) === headingKey(heading)),
  );
  if (stranger)
    throw invalidField(
      'file',
      `This is not a file of ${layout.name}: it has a "${stranger}" column`,
    );
  const columns = fields.flatMap((field, index) => (field ? [[field, index] as const] : []));
  const context: SheetContext = {
    positions: new Map(columns),
    mayUseDecimalComma: grid.mayUseDecimalComma,
    problems: [],
    notes: [],
  };
  remarkOnHeadings(match, context);

  const filled = [...grid.rowsFrom(headingIndex + 1).entries()].filter(([, cells]) =>
    cells.some((cell) => cell.trim() !== ''),
  );
  const [lastOffset = 0, lastCells = []] = filled.at(-1) ?? [];
  if (TOTALS_LABEL.test(lastCells.join('\n').trim())) {
    filled.pop();
    context.notes.push({
      row: headingIndex + lastOffset + 2,
      field: '',
      message: 'Left out: this looks like a row of totals',
    });
  }
  if (filled.length > MAX_IMPORT_ROWS) throw tooManyRows();
  if (filled.length === 0)
    throw invalidField('file', 'The file has headings but no rows below them');
  const rows = filled.map(([offset, cells]) => {
    const row = new SheetRow(headingIndex + offset + 2, cells, context);
    checkCells(row, cells, match);
    return row;
  });

  return {
    layout: layout.name,
    entries: layout.read(rows, scope),
    problems: context.problems,
    notes: context.notes,
    headings: Object.fromEntries([
      ...Object.entries(layout.columns).map(([field, [name]]) => [field, name]),
      ...columns.map(([field, index]) => [field, headings[index]]),
    ]),
  };
}
