import { crc32, deflateRawSync, constants } from 'node:zlib';
import { strToU8, Zip, ZipPassThrough, type ZipInputFile } from 'fflate';
import { MEGABYTE } from '#shared/contract/limits.ts';

const OPEN_ENDED = { finishFlush: constants.Z_FULL_FLUSH };

/** Raw deflate of about this many megabytes of `filler`, made without ever holding them. */
function bomb(filler: string, megabytes: number, before = '', after = '') {
  const block = deflateRawSync(filler.repeat(MEGABYTE / filler.length), OPEN_ENDED);
  return Buffer.concat([
    deflateRawSync(before, OPEN_ENDED),
    ...Array.from({ length: megabytes }, () => block),
    deflateRawSync(after),
  ]);
}

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const SHEET_START = '<worksheet><dimension ref="A1:XFD1048576"/><sheetData>';
const SHEET_END = '</sheetData></worksheet>';

export const cell = (address: string, text = 'x') =>
  `<c r="${address}" t="inlineStr"><is><t>${text}</t></is></c>`;
const HEADINGS = `<row r="1">${cell('A1', 'SKU')}${cell('B1', 'Name')}</row>`;

/** Streamed, so that only its index says how large the sheet is: `claimedSize`. */
function zipped(deflatedSheet: Buffer, claimedSize: number, sharedText: string) {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_error, chunk) => chunks.push(chunk));
  for (const [name, xml] of Object.entries({
    'xl/workbook.xml': `<workbook xmlns:r="${RELATION}"><sheets><sheet name="One" r:id="one"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="one" Type="${RELATION}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    'xl/sharedStrings.xml': `<sst><si><t>${sharedText}</t></si></sst>`,
  })) {
    const file = new ZipPassThrough(name);
    zip.add(file);
    file.push(strToU8(xml), true);
  }
  const sheet: ZipInputFile = {
    filename: 'xl/worksheets/sheet1.xml',
    size: claimedSize,
    crc: 0,
    compression: 8,
  };
  zip.add(sheet);
  sheet.ondata(null, deflatedSheet, true);
  zip.end();
  return Buffer.concat(chunks);
}

export function workbook(rows: string, sharedText = '') {
  const xml = SHEET_START + HEADINGS + rows + SHEET_END;
  return zipped(deflateRawSync(xml), xml.length, sharedText);
}

export function workbookBomb(
  filler: string,
  megabytes: number,
  claimedSize = (megabytes + 1) * MEGABYTE,
) {
  return zipped(bomb(filler, megabytes, SHEET_START + HEADINGS, SHEET_END), claimedSize, '');
}

function pngChunk(type: string, data: Buffer) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** An interlaced square, with a header for each of `sides`, whose pixels unpack to this many megabytes. */
export function png(sides: number[], megabytes = 0) {
  const headers = sides.map((side) => {
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 1]);
    header.writeUInt32BE(side, 0);
    header.writeUInt32BE(side, 4);
    return pngChunk('IHDR', header);
  });
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    ...headers,
    pngChunk('IDAT', Buffer.concat([Buffer.from('789c', 'hex'), bomb('\0', megabytes)])),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
}
