import { stringify } from 'csv-stringify/sync';
import writeWorkbook from 'write-excel-file/node';
import type { Download } from '#shared/contract/files.ts';
import type { ExportFormat } from '#shared/contract/paging.ts';
import type { Cell, ExportRow } from './columns.ts';

const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

function plain(cell: Cell): string | number {
  if (typeof cell === 'boolean') return cell ? 'Yes' : 'No';
  return typeof cell === 'object' ? (cell?.join(', ') ?? '') : (cell ?? '');
}

/** A spreadsheet runs a CSV cell that starts like a formula. A negative amount is not one. */
function defused(cell: string | number): string | number {
  const isFormula = typeof cell === 'string' && /^'*[-=+@]/.test(cell) && !/^-\d+\.\d+$/.test(cell);
  return isFormula ? `'${cell}` : cell;
}

/** The byte-order mark is for Excel. Another program may take it for part of the first heading. */
export function csvFile(
  name: string,
  rows: readonly (readonly (string | number)[])[],
  { bom = true } = {},
): Download {
  const text = stringify(
    rows.map((row) => row.map(defused)),
    { bom, record_delimiter: 'windows' },
  );
  return { name: `${name}.csv`, type: 'text/csv; charset=utf-8', bytes: Buffer.from(text) };
}

export async function exportFile(
  name: string,
  rows: readonly ExportRow[],
  format: ExportFormat,
): Promise<Download> {
  const headings = Object.keys(rows[0] ?? {});
  const cells = rows.map((row) => headings.map((heading) => plain(row[heading])));
  if (format === 'csv') return csvFile(name, [headings, ...cells]);

  // Text is marked as text, so that 0017 keeps its zeros even when it is edited. Only a leading
  // apostrophe needs guarding here, because an upload takes one off.
  const data = [
    headings.map((value) => ({ value, fontWeight: 'bold' as const })),
    ...cells.map((row) =>
      row.map((value) =>
        typeof value === 'number'
          ? value
          : value === ''
            ? null
            : {
                value: value.startsWith("'") ? String(defused(value)) : value,
                type: String,
                format: '@',
              },
      ),
    ),
  ];
  const bytes = await writeWorkbook(data, {
    stickyRowsCount: 1,
    columns: headings.map(() => ({ width: 18 })),
  }).toBuffer();
  return { name: `${name}.xlsx`, type: XLSX_TYPE, bytes };
}
