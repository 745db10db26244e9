import type { Generated } from 'kysely';

/** ISO 8601 in UTC, which sorts as text. */
export type Instant = string;

export interface Row {
  id: Generated<number>;
}

/** Kept by `core/records.ts`. A column named `x_key` is the folded copy of `x`. */
export interface EditableRow extends Row {
  version: Generated<number>;
  archived: Generated<boolean>;
}
