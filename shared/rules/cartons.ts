import { sumOf } from './decimal.ts';
import type { PackLine } from './packing.ts';

/** Millimetres. */
export interface Size {
  length: number;
  width: number;
  height: number;
}

export interface Carton extends Size {
  /** Grams: the empty carton, and the most that it may weigh when full. */
  weight: number;
  max_weight: number | null;
}

type PartialSize = Record<keyof Size, number | null>;

/** Cubic millimetres. An unmeasured side counts as nothing. */
export function volumeOf({ length, width, height }: PartialSize): number {
  return (length ?? 0) * (width ?? 0) * (height ?? 0);
}

function sidesOf({ length, width, height }: PartialSize): number[] {
  return [length ?? 0, width ?? 0, height ?? 0].toSorted((a, b) => a - b);
}

/**
 * The smallest carton that takes each unit on its own, and all of them by volume and weight.
 * That does not prove that they fit together, so the packer has the last word.
 */
export function suggestCarton<Candidate extends Carton>(
  lines: readonly PackLine[],
  cartons: readonly Candidate[],
): Candidate | undefined {
  const volume = sumOf(lines, (line) => volumeOf(line) * line.quantity);
  const weight = sumOf(lines, (line) => (line.weight ?? 0) * line.quantity);
  return cartons
    .toSorted((a, b) => volumeOf(a) - volumeOf(b))
    .find((carton) => {
      const room = sidesOf(carton);
      return (
        volume <= volumeOf(carton) &&
        weight + carton.weight <= (carton.max_weight ?? Infinity) &&
        lines.every((line) => sidesOf(line).every((side, index) => side <= (room[index] ?? 0)))
      );
    });
}
