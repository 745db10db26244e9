import { formatDecimal } from './decimal.ts';

/** Millimetres. */
export interface Size {
  length: number;
  width: number;
  height: number;
}

export type PartialSize = Record<keyof Size, number | null>;

/** Cubic millimetres. An unmeasured side counts as nothing. */
export function volumeOf({ length, width, height }: PartialSize): number {
  return (length ?? 0) * (width ?? 0) * (height ?? 0);
}

/** Just the sides out of a larger record, with nothing for one that is unmeasured. */
export function sizeOf({ length, width, height }: PartialSize): Size {
  return { length: length ?? 0, width: width ?? 0, height: height ?? 0 };
}

export function showKilograms(grams: number): string {
  return `${formatDecimal(grams, 3, 2)} kg`;
}
