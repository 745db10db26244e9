import type { StockEffect } from '#shared/api/stock.ts';
import { counted, joined } from '#shared/rules/text.ts';

export function describeEffect(
  what: string,
  { released_orders, backordered_orders }: StockEffect,
): string {
  return joined(
    [
      what,
      released_orders > 0 ? `${counted(released_orders, 'backorder')} now ready` : '',
      backordered_orders > 0 ? `${counted(backordered_orders, 'order')} moved to backorder` : '',
    ],
    '. ',
  );
}
