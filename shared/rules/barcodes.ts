import { fold } from './text.ts';

/** A scanner's AIM symbology prefix, such as "]C1". */
const SYMBOLOGY_PREFIX = /^\][A-Za-z]\d/;
/** GS1 application identifier 01 and its GTIN-14, bare or in brackets. More data may follow. */
const GS1_GTIN = /^(?:01|\(01\))(\d{14})/;
const GTIN = /^(?:\d{8}|\d{12,14})$/;

/** A scan as its code alone. */
export function scannedText(scan: string): string {
  return scan.trim().replace(SYMBOLOGY_PREFIX, '');
}

/** Equal for every form of one product code: UPC-A, EAN-13, GTIN-14 or a GS1 element string. */
export function barcodeKey(scan: string): string {
  const code = fold(scannedText(scan));
  return GTIN.test(code) ? code.padStart(14, '0') : code;
}

/** The keys under which a scanned product may be known, most exact first. */
export function barcodeKeys(scan: string): string[] {
  const key = barcodeKey(scan);
  const embedded = GS1_GTIN.exec(key)?.[1];
  return embedded === undefined ? [key] : [key, embedded];
}

/** What a spreadsheet leaves of a long number: the digits are gone for good. */
export function isScientificNotation(code: string): boolean {
  return /^\d(?:[.,]\d+)?e\+\d+$/i.test(code);
}
