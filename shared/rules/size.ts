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
