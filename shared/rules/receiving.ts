import { counted, joined } from './text.ts';

/** From units that came, less units that were expected. */
export function describeDifference(difference: number): string {
  if (difference === 0) return '';
  return `${Math.abs(difference)} ${difference < 0 ? 'short' : 'over'}`;
}

export function describeWaiting({
  quantity,
  sku,
  sku_type,
  lot_code,
}: {
  quantity: number;
  sku: string;
  sku_type: string;
  lot_code: string | null;
}): string {
  return joined([`${counted(quantity, sku_type)} of ${sku}`, lot_code && `lot ${lot_code}`]);
}
