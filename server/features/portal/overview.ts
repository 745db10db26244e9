import { api } from '#shared/api/index.ts';
import type { OwedStanding } from '#shared/api/portal/invoices.ts';
import { ORDER_FIGURES, type OrderFigure } from '#shared/api/portal/overview.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import type { Cents } from '#shared/rules/money.ts';
import type { Handlers } from '#server/http/handler.ts';
import { walletBalance } from '../invoices/index.ts';
import { publishedInvoices } from './invoices.ts';
import { listOwnOrders } from './order-reading.ts';
import { findOwnItems } from './products.ts';

/** Each figure comes from the list that it opens, so that the two cannot differ. */
export const ownOverviewHandlers: Handlers<typeof api.portal.overview> = {
  async general(_input, context) {
    const orders = {} as Record<OrderFigure, number>;
    for (const [figure, filters] of Object.entries(ORDER_FIGURES)) {
      const input = api.portal.orders.list.input.parse({ ...filters, per_page: 1 });
      orders[figure as OrderFigure] = (await listOwnOrders(input, context)).pagination.total_count;
    }
    const countProducts = async (low_stock: boolean): Promise<number> =>
      (await findOwnItems({ low_stock, per_page: 1 }, context)).pagination.total_count;
    return { orders, products: await countProducts(false), low_stock: await countProducts(true) };
  },

  async financials(_input, context) {
    async function owed(standing: OwedStanding): Promise<{ count: number; amount: Cents }> {
      const invoices = await publishedInvoices(standing, context);
      return { count: invoices.length, amount: sumOf(invoices, ({ balance }) => balance) };
    }
    return {
      owing: await owed('owing'),
      overdue: await owed('overdue'),
      wallet_balance: await walletBalance(context.db, context.client.organisation_id),
    };
  },
};
