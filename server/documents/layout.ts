/** A document is laid out once, in millimetres from the top left, and then drawn to PDF or ZPL. */

export interface PageSize {
  width: number;
  height: number;
}

export const LABEL: PageSize = { width: 100, height: 150 };
export const A4: PageSize = { width: 210, height: 297 };

interface Placed {
  x: number;
  y: number;
}

/** One line. `y` is its baseline and `size` the height of its em. */
export interface Text extends Placed {
  kind: 'text';
  text: string;
  size: number;
  bold: boolean;
}

export interface Rule extends Placed {
  kind: 'rule';
  width: number;
  thickness: number;
}

/** Code 128, centred in `width` with its quiet zones inside it. */
export interface Barcode extends Placed {
  kind: 'barcode';
  width: number;
  height: number;
  value: string;
}

/** A PNG or JPEG, as large as fits at the top right of its box. Only a PDF can hold one. */
export interface Picture extends Placed, PageSize {
  kind: 'picture';
  bytes: Uint8Array;
}

export type Element = Text | Rule | Barcode;

/** The clear space that Code 128 needs on each side, in modules. */
export const QUIET_ZONE = 10;
/** Wider bars scan no better, and make a code too long for a hand scanner's beam. */
export const MAX_MODULE_MM = 0.5;
