import type { api } from '#shared/api/index.ts';
import { orderWorkflow } from '#shared/rules/order-status.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import { readHistory } from '#server/core/history.ts';
import { invalidField } from '#server/core/refusal.ts';
import { action, type Handlers } from '#server/http/handler.ts';
import { clientScope } from '../organisations/index.ts';
import { readCompany } from '../settings/index.ts';
import { warehouses } from '../warehouses/index.ts';
import { orderImport } from './import.ts';
import { listOrders } from './list.ts';
import { readOrder, readOrderLines } from './read.ts';
import { reportHandlers } from './reports.ts';
import { cancelOrder, confirmOrder, deliverOrder } from './transitions.ts';

export const orderHandlers: Handlers<typeof api.orders> = {
  ...reportHandlers,
  list: (filters, { server }) => listOrders(server.database, filters),
  ofOrganisation: ({ id, ...filters }, { server }) =>
    listOrders(server.database, { ...filters, company_ids: [id] }),

  async show({ id }, { db, now }) {
    const order = await readOrder(db, id);
    return {
      booking: {
        ...order,
        skus: await readOrderLines(db, order, now),
        actions: actionsFor(orderWorkflow, order.status),
      },
    };
  },

  history: (input, { db }) => readHistory(db, 'bookings', input),
  confirm: action(({ id }, run) => confirmOrder(run, id)),
  cancel: action(({ id }, run) => cancelOrder(run, id)),
  deliver: action(({ id }, run) => deliverOrder(run, id)),

  template: async () => orderImport.template(),

  async upload(input, context) {
    const { db } = context;
    const { warehouse_id } = input;
    const [only, another] = await warehouses
      .live(db, { id: warehouse_id ?? undefined })
      .limit(2)
      .execute();
    if (!only)
      throw invalidField(
        'warehouse_id',
        warehouse_id ? 'There is no such warehouse' : 'Add a warehouse first',
      );
    const { country_iso2: home_country } = another ? await readCompany(db) : only;
    return orderImport.upload(
      input,
      { ...(await clientScope(db, input.id)), warehouse_id, home_country },
      context,
    );
  },
};
