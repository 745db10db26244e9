import type { api } from '#shared/api/index.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { orderWorkflow } from '#shared/rules/order-status.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import { readHistory } from '#server/core/history.ts';
import { invalidField } from '#server/core/refusal.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { action, type Handlers } from '#server/http/handler.ts';
import { readAllocations, readHoldings } from '../ledger/index.ts';
import { organisations } from '../organisations/index.ts';
import { warehouses } from '../warehouses/index.ts';
import { orderImport } from './import.ts';
import { listOrders } from './list.ts';
import { readLines, readOrder } from './read.ts';
import { cancelOrder, confirmOrder, deliverOrder } from './transitions.ts';

async function chosenWarehouse(db: Db, id: number | null): Promise<Stored<'warehouses'>> {
  const [only, another] = await warehouses
    .live(db, { id: id ?? undefined })
    .limit(2)
    .execute();
  if (only && !another) return only;
  throw invalidField('warehouse_id', only || id ? 'Choose a warehouse' : 'Add a warehouse first');
}

export const orderHandlers: Handlers<typeof api.orders> = {
  list: (filters, { db }) => listOrders(db, filters),

  async show({ id }, { db, now }) {
    const order = await readOrder(db, id);
    const lines = await readLines(db, id);
    const allocations = await readAllocations(db, id);
    const holdings = await readHoldings(
      db,
      lines.map((line) => line.item_id),
      now,
      order.warehouse_id,
    );
    const skus = lines.map((line) => ({
      ...line,
      allocations: allocations.filter((each) => each.line_id === line.id),
      available: sumOf(holdings, (each) => (each.item_id === line.item_id ? each.available : 0)),
    }));
    return { booking: { ...order, skus, actions: actionsFor(orderWorkflow, order.status) } };
  },

  history: (input, { db }) => readHistory(db, 'bookings', input),
  confirm: action(({ id }, run) => confirmOrder(run, id)),
  cancel: action(({ id }, run) => cancelOrder(run, id)),
  deliver: action(({ id }, run) => deliverOrder(run, id)),

  template: async () => orderImport.template(),

  async upload(input, context) {
    const organisation = await organisations.find(context.db, { id: input.id });
    const warehouse = await chosenWarehouse(context.db, input.warehouse_id);
    const scope = {
      organisation_id: organisation.id,
      warehouse_id: warehouse.id,
      home_country: warehouse.country_iso2,
    };
    return orderImport.upload(input, scope, context);
  },
};
