import { api } from '#shared/api/index.ts';
import type { Caller } from './caller.ts';
import { addDesk } from './orders.ts';
import { addSite, serial } from './site.ts';

/**
 * A site with aisles A to C, 2 m apart and 10 m long, a trolley, and a client who keeps a SKU
 * named after each of these locations there.
 */
export async function addFloor(
  admin: Caller,
  stock: Record<string, number>,
  trolleyFields: object = {},
) {
  const site = await addSite(admin);
  const { warehouse_id } = site;
  await admin(api.locations.generate, {
    warehouse_id,
    pattern: '{aisle}{position}',
    aisles: 'A-C',
    positions: '1-10',
    aisle_pitch: 2000,
    position_width: 1000,
  });
  const addTrolley = async (more = {}) =>
    (
      await admin(api.trolleys.create, {
        warehouse_id,
        name: `T${serial()}`,
        slot_count: 12,
        ...more,
      })
    ).trolley;
  const desk = await addDesk(site);
  const locationId = async (barcode) =>
    (await admin(api.locations.byBarcode, { warehouse_id, barcode })).location.id;
  const items = {};
  for (const [place, quantity] of Object.entries(stock)) {
    items[place] = await desk.addSku(`S-${place}`, 0, { length: 20, width: 20, height: 20 });
    await admin(api.stock.add, {
      id: items[place],
      location_id: await locationId(place),
      quantity,
    });
  }
  const trolley = await addTrolley(trolleyFields);
  const runOf = async (id) => (await admin(api.picking.run, { id })).run;
  return {
    ...desk,
    site,
    warehouse_id,
    trolley,
    items,
    addTrolley,
    locationId,
    runOf,
    batch: async (booking_ids, more: object = { trolley_id: trolley.id }) =>
      (await admin(api.batches.create, { booking_ids, ...more })).batch.id,
    batchStatus: async (id) => (await admin(api.batches.show, { id })).batch.status,
    pickNext: async (batch_id, more = {}) =>
      admin(api.picking.pick, { ...(await runOf(batch_id)).tasks[0], batch_id, ...more }),
    putBacks: async () =>
      (await admin(api.stock.putBacks, { per_page: 600 })).put_backs.filter(
        (each) => each.warehouse_id === warehouse_id,
      ),
  };
}
