import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { CsvError, parse } from 'csv-parse/sync';
import { MEGABYTE } from '#shared/contract/limits.ts';
import { invalidField, Refusal } from '../core/refusal.ts';
import { CARRIAGE_RETURN, isCompoundFile, isZip, LINE_FEED } from './file-kinds.ts';
import {
  HEADING_SEARCH_ROWS,
  MAX_CELLS,
  MAX_COLUMNS,
  MAX_LINES,
  MAX_ROW_BYTES,
  MAX_UNZIPPED_BYTES,
  rowTooLong,
  tooManyCells,
  tooManyColumns,
  tooManyRows,
  unpacksTooLarge,
} from './limits.ts';

const SEPARATORS = [',', ';', '\t', '|'];

/** One way to see a file as rows of cells: a workbook's sheet, or text under one separator. */
export interface Grid {
  isSheet: boolean;
  top: string[][];
  mayUseDecimalComma: boolean;
  /** Every row from this index on. */
  rowsFrom(index: number): string[][];
}

/** One quick pass, before the slow parsing under each separator. */
function refuseOversizedText(text: Buffer): void {
  const counts = new Uint32Array(256);
  let lineStart = 0;
  for (let at = 0; at < text.length; at += 1) {
    const byte = text[at] ?? 0;
    counts[byte] = (counts[byte] ?? 0) + 1;
    if (byte === LINE_FEED || byte === CARRIAGE_RETURN) lineStart = at;
    else if (at - lineStart > MAX_ROW_BYTES) throw rowTooLong();
  }
  if (SEPARATORS.some((separator) => (counts[separator.charCodeAt(0)] ?? 0) > MAX_CELLS))
    throw tooManyCells();
}

function textGrid(text: Buffer, delimiter: string): Grid {
  const options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    max_record_size: MAX_ROW_BYTES,
  };
  const top = parse(text, { ...options, to: HEADING_SEARCH_ROWS, skip_records_with_error: true });
  if (top.some((row) => row.length > MAX_COLUMNS)) throw tooManyColumns();
  return {
    isSheet: false,
    top,
    mayUseDecimalComma: delimiter !== ',',
    rowsFrom(index) {
      try {
        const rows = parse(text, { ...options, to: MAX_LINES });
        if (rows.length === MAX_LINES) throw tooManyRows();
        return rows.slice(index);
      } catch (error) {
        if (!(error instanceof CsvError)) throw error;
        const when =
          error.code === 'CSV_MAX_RECORD_SIZE'
            ? `not closed within ${MAX_ROW_BYTES / MEGABYTE} MB`
            : 'never closed';
        throw invalidField(
          'file',
          `Row ${Number(error.records) + 1} opens a quotation mark that is ${when}`,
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

async function workbookGrids(bytes: Uint8Array): Promise<Grid[]> {
  const { refuseOversizedWorkbook } = await import('./workbook-size.ts');
  const { default: readWorkbook } = await import('read-excel-file/node');
  try {
    await refuseOversizedWorkbook(bytes);
    let characters = 0;
    return (await readWorkbook(Buffer.from(bytes))).map(({ data }) => {
      const rows = data.map((row) => row.map(cellText));
      // Any number of cells can share one stored text.
      for (const row of rows) for (const cell of row) characters += cell.length;
      if (characters > MAX_UNZIPPED_BYTES) throw unpacksTooLarge();
      return {
        isSheet: true,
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
  if (isZip(bytes)) return workbookGrids(bytes);
  if (isCompoundFile(bytes)) {
    throw invalidField(
      'file',
      'This is an old .xls or a password-protected workbook. Save it as .xlsx or CSV',
    );
  }
  const text = Buffer.from(legacyHookDecode(bytes, 'utf-8'));
  refuseOversizedText(text);
  return SEPARATORS.map((separator) => textGrid(text, separator));
}
