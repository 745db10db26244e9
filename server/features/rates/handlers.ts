import type { api } from '#shared/api/index.ts';
import { listOf } from '#server/db/queries.ts';
import { plainHandlers } from '#server/http/catalogue.ts';
import type { Handlers } from '#server/http/handler.ts';
import {
  administrationCosts,
  inboundCharges,
  packingRates,
  pickingRates,
  preppings,
} from './tables.ts';

export const rateHandlers: Handlers<typeof api.rates> = {
  packing: {
    ...plainHandlers(packingRates, (handling) => ({ handling }), 'warehouse_id'),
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
  },
  administration: {
    ...plainHandlers(
      administrationCosts,
      (administration_cost) => ({ administration_cost }),
      'warehouse_id',
    ),
    list: ({ warehouse_id, ...paging }, { db }) =>
      listOf(
        'administration_costs',
        administrationCosts.live(db, { warehouse_id }).orderBy('id'),
        paging,
      ),
  },
  prepping: {
    ...plainHandlers(preppings, (prepping) => ({ prepping }), 'warehouse_id'),
    list: ({ warehouse_id, ...paging }, { db }) =>
      listOf('preppings', preppings.live(db, { warehouse_id }).orderBy('id'), paging),
  },
  inbound: {
    ...plainHandlers(inboundCharges, (inbound_charge) => ({ inbound_charge }), 'warehouse_id'),
    list: ({ warehouse_id, ...paging }, { db }) =>
      listOf('inbound_charges', inboundCharges.live(db, { warehouse_id }).orderBy('id'), paging),
  },
  picking: {
    ...plainHandlers(pickingRates, (pick_rate) => ({ pick_rate }), 'warehouse_id'),
    list: ({ warehouse_id, ...paging }, { db }) =>
      listOf('pick_rates', pickingRates.live(db, { warehouse_id }).orderBy('max_weight'), paging),
  },
};
