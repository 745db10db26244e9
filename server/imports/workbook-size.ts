import { unzipSync } from 'fflate';
import { Parse, type Entry } from 'unzipper-esm';
import { MAX_IMPORT_ROWS } from '#shared/contract/imports.ts';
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

/** A row or a cell that has an address, and the slash that closes it if it is empty. */
const ADDRESSED_TAG =
  /<(?:\w+:)?(?:row|c)\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Z]*)([^"'<>]*)[^<>]*?(\/?)>/g;
const ROW_END = '</row>';

function columnNumber(letters: string): number {
  let column = 0;
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
  return column;
}

/** How far a sheet reaches. The reader fills every gap up to there, whatever the sheet says of its own size. */
class Extent {
  #rows = 0;
  #lastRow = 0;
  #lastFilledRow = 0;
  #lastFilledColumn = 0;

  get cells(): number {
    return Math.max(this.#lastRow, this.#lastFilledRow * this.#lastFilledColumn);
  }

  add(xml: string): void {
    this.#rows += xml.split(ROW_END).length - 1;
    for (const [, letters, digits, slash] of xml.matchAll(ADDRESSED_TAG)) {
      const row = Number(digits);
      if (Number.isNaN(row)) throw new Error('A cell has no address.');
      this.#lastRow = Math.max(this.#lastRow, row);
      if (!letters || slash) continue;
      this.#lastFilledRow = Math.max(this.#lastFilledRow, row);
      this.#lastFilledColumn = Math.max(this.#lastFilledColumn, columnNumber(letters));
    }
    if (this.#rows > MAX_IMPORT_ROWS + HEADING_SEARCH_ROWS || this.#lastFilledRow > MAX_LINES)
      throw tooManyRows();
    if (this.#lastFilledColumn > MAX_COLUMNS) throw tooManyColumns();
  }
}

/** What the zip's index claims that it unpacks to. */
function claimedSize(bytes: Uint8Array): number {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  return size;
}

/**
 * Measures a workbook as it streams by, before the reader unpacks it whole. It uses the reader's own
 * unzipper, so that both see the same files, and holds them to what the index claims.
 */
export function refuseOversizedWorkbook(bytes: Uint8Array): Promise<void> {
  const claimed = claimedSize(bytes);
  if (claimed > MAX_UNZIPPED_BYTES) throw unpacksTooLarge();
  let [declared, unzipped, cells] = [0, 0, 0];

  async function measure(entry: Entry & { size?: number }): Promise<void> {
    declared += entry.size ?? 0;
    if (declared > MAX_UNZIPPED_BYTES) throw unpacksTooLarge();
    if (!/\.xml(\.rels)?$/.test(entry.path)) return entry.autodrain().promise();
    const extent = new Extent();
    let unfinished = '';
    for await (const chunk of entry.setEncoding('latin1') as AsyncIterable<string>) {
      unzipped += chunk.length;
      if (unzipped > claimed) throw new Error('It holds more than its index says.');
      const lastTag = chunk.lastIndexOf('<');
      if (lastTag < 0) unfinished += chunk;
      else {
        extent.add(unfinished + chunk.slice(0, lastTag));
        unfinished = chunk.slice(lastTag);
      }
      if (unfinished.length > MAX_ROW_BYTES) throw rowTooLong();
      if (cells + extent.cells > MAX_CELLS) throw tooManyCells();
    }
    cells += extent.cells;
  }

  return new Promise((resolve, reject) => {
    const entries: Promise<void>[] = [];
    Parse()
      .on('entry', (entry: Entry) => entries.push(measure(entry).catch(reject)))
      .on('error', reject)
      .on('finish', () => void Promise.all(entries).then(() => resolve()))
      .end(bytes);
  });
}
