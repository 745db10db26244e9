import type { api } from '#shared/api/index.ts';
import { listOf, paginationOf } from '#server/db/queries.ts';
import { command, type Handlers } from '#server/http/handler.ts';
import { readHoldings } from '../ledger/index.ts';
import { addStock, countStock } from './commands.ts';

export const stockHandlers: Handlers<typeof api.stock> = {
  async balances({ id, ...paging }, { db, now }) {
    const holdings = await readHoldings(db, [id], now);
    const start = (paging.page - 1) * paging.per_page;
    return {
      balances: holdings.slice(start, start + paging.per_page),
      pagination: paginationOf(paging, holdings.length),
    };
  },

  movements: ({ id, ...paging }, { db }) =>
    listOf(
      'movements',
      db
        .selectFrom('stock_movements as movement')
        .innerJoin('stock_balances as balance', 'balance.id', 'balance_id')
        .innerJoin('locations', 'locations.id', 'balance.location_id')
        .innerJoin('warehouses', 'warehouses.id', 'balance.warehouse_id')
        .leftJoin('lots', 'lots.id', 'lot_id')
        .leftJoin('admin_users', 'admin_users.id', 'admin_user_id')
        .selectAll('movement')
        .select([
          'locations.name as location_name',
          'warehouses.name as warehouse_name',
          'lots.code as lot_code',
          'full_name as user_name',
        ])
        .where('movement.item_id', '=', id)
        .orderBy('movement.id', 'desc'),
      paging,
    ),

  add: command((receipt, run) => addStock(run, receipt)),
  count: command((count, run) => countStock(run, count)),
};
