import type { StockEffect } from '#shared/api/stock.ts';
import { counted, joined } from '#shared/rules/text.ts';
import { notify } from '#renderer/data/notices.ts';

/** Gives a function that says `what` was done, and what it did to orders. */
export function announce(what: string): (effect: StockEffect) => void {
  return ({ released_orders, backordered_orders }) => {
    const released =
      released_orders > 0 ? `${counted(released_orders, 'backorder')} now ready` : '';
    const lost =
      backordered_orders > 0 ? `${counted(backordered_orders, 'order')} moved to backorder` : '';
    notify.done(joined([what, released, lost], '. '));
  };
}
