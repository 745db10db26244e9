import type { api } from '#shared/api/index.ts';
import { serviceTitle } from '#shared/rules/freight-prices.ts';
import { conflict } from '#server/core/refusal.ts';
import { command, type Handlers } from '#server/http/handler.ts';
import { readAllocations } from '../ledger/index.ts';
import { readOrder } from '../orders/index.ts';
import { packAndDispatch } from './dispatch.ts';
import { linesToPack, openForPacking } from './open.ts';
import { suggestHandlingTask } from './suggest.ts';

/** Fonts and drawing libraries load on first use, to keep the server's start quick. */
function documents(): Promise<typeof import('./documents.ts')> {
  return import('./documents.ts');
}

export const packingHandlers: Handlers<typeof api.packing> = {
  async open({ code }, { db, now }) {
    const opened = await openForPacking(db, code, now);
    // Loads while the packer scans, so that the day's first label is as quick as the rest.
    setImmediate(
      () =>
        void documents()
          .then(({ warmUp }) => warmUp())
          .catch(console.error),
    );
    return opened;
  },

  finish: command(async (pack, run) => ({ shipment: await packAndDispatch(run, pack) })),

  suggestHandling: ({ id }, { server }) => server.tasks.run(suggestHandlingTask, id),

  async shipment({ id }, { db }) {
    const label = await db
      .selectFrom('booking_labels as labels')
      .innerJoin('booking_parcels', 'booking_parcels.booking_id', 'labels.booking_id')
      .innerJoin('parcel_materials', 'parcel_materials.id', 'parcel_material_id')
      .select(['content', 'title as carton_name'])
      .where('labels.booking_id', '=', id)
      .executeTakeFirst();
    if (!label?.content) return { shipment: null };
    const { shipper_name, service_name: name, tracking_id, weight } = label.content;
    return {
      shipment: {
        tracking_id,
        weight,
        carton_name: label.carton_name,
        service_name: serviceTitle({ shipper_name, name }),
      },
    };
  },

  async label({ id, ...format }, { db }) {
    const label = await db
      .selectFrom('booking_labels')
      .select('content')
      .where('booking_id', '=', id)
      .executeTakeFirst();
    if (label?.content) return (await documents()).shippingLabel(label.content, format);
    throw conflict(
      'no_label',
      `Order ${(await readOrder(db, id)).reference} has no label yet. Pack it first.`,
    );
  },

  async packingList({ id }, { db }) {
    const order = await readOrder(db, id);
    const lines = await linesToPack(db, id, await readAllocations(db, id));
    return (await documents()).packingList(order, lines);
  },

  testLabel: async (format) => (await documents()).testLabel(format),
};
