import type { api } from '#shared/api/index.ts';
import { listOf } from '#server/db/queries.ts';
import { action, command, type Handlers } from '#server/http/handler.ts';
import { administrationCosts, packingRates, pickingRates } from './tables.ts';

export const rateHandlers: Handlers<typeof api.rates> = {
  packing: {
    list: ({ warehouse_id, ...paging }, { db }) =>
      listOf(
        'handlings',
        packingRates
          .live(db, { warehouse_id })
          .orderBy('min_volume')
          .orderBy('min_actual_weight')
          .orderBy('id'),
        paging,
      ),
    show: async (locator, { db }) => ({ handling: await packingRates.find(db, locator) }),
    create: command(async (values, run) => ({ handling: await packingRates.create(run, values) })),
    update: command(async ({ id, warehouse_id, ...changes }, run) => ({
      handling: await packingRates.update(run, { id, warehouse_id }, changes),
    })),
    remove: action((locator, run) => packingRates.archive(run, locator)),
  },
  administration: {
    list: ({ warehouse_id, ...paging }, { db }) =>
      listOf(
        'administration_costs',
        administrationCosts.live(db, { warehouse_id }).orderBy('id'),
        paging,
      ),
    show: async (locator, { db }) => ({
      administration_cost: await administrationCosts.find(db, locator),
    }),
    create: command(async (values, run) => ({
      administration_cost: await administrationCosts.create(run, values),
    })),
    update: command(async ({ id, warehouse_id, ...changes }, run) => ({
      administration_cost: await administrationCosts.update(run, { id, warehouse_id }, changes),
    })),
    remove: action((locator, run) => administrationCosts.archive(run, locator)),
  },
  picking: {
    list: ({ warehouse_id, ...paging }, { db }) =>
      listOf('pick_rates', pickingRates.live(db, { warehouse_id }).orderBy('max_weight'), paging),
    create: command(async (values, run) => ({ pick_rate: await pickingRates.create(run, values) })),
    update: command(async ({ id, warehouse_id, ...changes }, run) => ({
      pick_rate: await pickingRates.update(run, { id, warehouse_id }, changes),
    })),
    remove: action((locator, run) => pickingRates.archive(run, locator)),
  },
};
