import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { CsvError, parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { MEGABYTE } from '#shared/contract/files.ts';
import { MAX_IMPORT_ROWS } from '#shared/contract/imports.ts';
import { invalidField, Refusal } from '../core/refusal.ts';

/** A title, notes and blank rows may stand above the headings, up to this many rows. */
export const HEADING_SEARCH_ROWS = 30;
/** Blank rows do not count towards the row limit, but there is an end to them too. */
const MAX_LINES = 2 * MAX_IMPORT_ROWS + HEADING_SEARCH_ROWS;
const MAX_UNZIPPED_BYTES = 400 * MEGABYTE;
const SEPARATORS = [',', ';', '\t', '|'];

/** One way to see a file as rows of cells: a workbook's sheet, or text under one separator. */
export interface Grid {
  top: string[][];
  mayUseDecimalComma: boolean;
  /** Every row from this index on. */
  rowsFrom(index: number): string[][];
}

export function tooManyRows(): Refusal {
  const limit = MAX_IMPORT_ROWS.toLocaleString('en-AU');
  return invalidField(
    'file',
    `The file has more than the limit of ${limit} rows. Split it into several`,
  );
}

function startsWith(bytes: Uint8Array, signature: readonly number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}

function textGrid(text: Buffer, delimiter: string): Grid {
  const options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
  };
  return {
    top: parse(text, { ...options, to: HEADING_SEARCH_ROWS, skip_records_with_error: true }),
    mayUseDecimalComma: delimiter !== ',',
    rowsFrom(index) {
      try {
        const rows = parse(text, { ...options, to: MAX_LINES });
        if (rows.length === MAX_LINES) throw tooManyRows();
        return rows.slice(index);
      } catch (error) {
        if (!(error instanceof CsvError)) throw error;
        throw invalidField(
          'file',
          `Row ${Number(error.records) + 1} opens a quotation mark that is never closed`,
        );
      }
    },
  };
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace('T00:00:00.000Z', '');
  // A spreadsheet keeps 15 digits. Spelled this way, a longer number is refused as damaged.
  if (typeof cell === 'number' && Math.abs(cell) >= 1e15) return cell.toExponential();
  return String(cell ?? '');
}

/** Refuses from the zip's index and a count of row tags, before the slow reading of cells. */
function refuseOversizedWorkbook(bytes: Uint8Array): void {
  let unzipped = 0;
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      unzipped += originalSize;
      if (unzipped > MAX_UNZIPPED_BYTES) {
        throw invalidField(
          'file',
          `The workbook unpacks to more than the limit of ${MAX_UNZIPPED_BYTES / MEGABYTE} MB`,
        );
      }
      return name.startsWith('xl/worksheets/');
    },
  });
  for (const sheet of Object.values(sheets)) {
    const xml = Buffer.from(sheet.buffer, sheet.byteOffset, sheet.length);
    let rows = 0;
    for (let at = xml.indexOf('</row>'); at >= 0; at = xml.indexOf('</row>', at + 1)) rows += 1;
    if (rows > MAX_IMPORT_ROWS + HEADING_SEARCH_ROWS) throw tooManyRows();
  }
}

async function workbookGrids(bytes: Uint8Array): Promise<Grid[]> {
  try {
    refuseOversizedWorkbook(bytes);
    return (await readWorkbook(Buffer.from(bytes))).map(({ data }) => {
      const rows = data.map((row) => row.map(cellText));
      return {
        top: rows.slice(0, HEADING_SEARCH_ROWS),
        mayUseDecimalComma: false,
        rowsFrom: (index) => rows.slice(index),
      };
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw invalidField('file', 'The file is damaged, or is not an .xlsx workbook');
  }
}

export async function gridsOf(bytes: Uint8Array): Promise<Grid[]> {
  if (startsWith(bytes, [0x50, 0x4b, 0x03, 0x04])) return workbookGrids(bytes);
  if (startsWith(bytes, [0xd0, 0xcf, 0x11, 0xe0])) {
    throw invalidField(
      'file',
      'This is an old .xls or a password-protected workbook. Save it as .xlsx or CSV',
    );
  }
  const text = Buffer.from(legacyHookDecode(bytes, 'utf-8'));
  return SEPARATORS.map((separator) => textGrid(text, separator));
}
