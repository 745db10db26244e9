import type { SchemaWords } from '../dialects/dialect.ts';
import { platform } from './0001-platform.ts';
import { warehouses } from './0002-warehouses.ts';
import { stockAndOrders } from './0003-stock-and-orders.ts';
import { billing } from './0004-billing.ts';

export type Migration = (words: SchemaWords) => string[];

/** In order. A released migration is never edited or renamed: add another. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  '0001-platform': platform,
  '0002-warehouses': warehouses,
  '0003-stock-and-orders': stockAndOrders,
  '0004-billing': billing,
};
