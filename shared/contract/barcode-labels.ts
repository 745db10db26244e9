import * as field from './fields.ts';

export const MAX_BARCODE_LABELS = 5000;

/** A4 sheets of fourteen 99×38 mm labels, or one 100×50 mm label a page for a roll. */
const LABEL_STOCKS = ['sheet', 'roll'] as const;
export type LabelStock = (typeof LABEL_STOCKS)[number];

export const labelStock = { stock: field.choice(LABEL_STOCKS).default('sheet') };
