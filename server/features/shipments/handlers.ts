import type { api } from '#shared/api/index.ts';
import type { LabelPreview } from '#shared/contract/labels.ts';
import { workflowOf } from '#shared/rules/order-status.ts';
import { completeParcels } from '#shared/rules/parcels.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import type { Command } from '#server/core/command.ts';
import { conflict, invalidField } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { action, command, type Context, type Handlers } from '#server/http/handler.ts';
import { readAllocations } from '../ledger/index.ts';
import { labelUrlOf, refuseSupportOncePicked } from '../orders/index.ts';
import { auPostTask } from './au-post.ts';
import {
  enterCustomCarrier,
  labelOrder,
  removeCarrier,
  selectService,
  suggestCarriers,
} from './carriers.ts';
import { parcelRowOf, shipmentOf, trackingIdsOf } from './describe.ts';
import { cancelLabels } from './labels.ts';
import { lockFileFor, readOrderFile, type OrderFile } from './order-file.ts';
import { requireParcels, saveParcels } from './parcels.ts';
import { parcelsOf, suggestHandlingTask } from './plan.ts';
import { saveSerials } from './serials.ts';
import { trackingImport } from './tracking-import.ts';

function drawing(): Promise<typeof import('./drawing.ts')> {
  return import('./drawing.ts');
}

export async function previewLabels(db: Db, id: number): Promise<LabelPreview> {
  const { previewOf, shipmentLabels } = await drawing();
  return previewOf(shipmentLabels(await readOrderFile(db, id)), labelUrlOf(id));
}

/** A change to how an order that has not left yet will be sent. */
function arranging<Input extends { id: number }>(
  work: (run: Command, file: OrderFile, input: Input) => Promise<unknown>,
): (input: Input, context: Context) => Promise<Record<string, never>> {
  return action(async (input, run, { user }) => {
    const file = await lockFileFor(run.trx, input, 'arrange');
    refuseSupportOncePicked(file.order, user.role);
    await work(run, file, input);
  });
}

export const shipmentHandlers: Handlers<typeof api.shipments> = {
  async show({ id }, { db }) {
    const file = await readOrderFile(db, id);
    const { carrier_name, custom_carrier, dispatched_at } = file.order;
    return { shipment: carrier_name || dispatched_at ? shipmentOf(file) : null, custom_carrier };
  },

  async parcels({ id }, { db }) {
    const file = await readOrderFile(db, id);
    const isEditable = actionsFor(workflowOf(file.order), file.order.status).includes('arrange');
    const parcels = isEditable ? parcelsOf(file) : file.parcels;
    const shown = typeof parcels === 'string' ? [] : parcels;
    const unweighed = completeParcels(
      shown.map((parcel) => ({ ...parcel, weight: null })),
      file.lines,
      file.dock.cartons,
    );
    const trackingIds = trackingIdsOf(file);
    return {
      parcels: shown.map((parcel, index) => ({
        ...parcelRowOf(parcel, file),
        tracking_id: trackingIds[index] ?? null,
        is_weighed: !Array.isArray(unweighed) || unweighed[index]?.weight !== parcel.weight,
      })),
      is_planned: file.parcels.length === 0,
      problem: typeof parcels === 'string' ? parcels : null,
      disable_parcel_edit: !isEditable,
      cartons: file.dock.cartons,
    };
  },
  saveParcels: arranging((run, file, { parcels }) => {
    if (parcels.length > 0) return saveParcels(run, file, requireParcels(file, parcels));
    if (file.order.status === 'packed' && !file.order.is_collection)
      throw invalidField('parcels', 'A packed order has at least one parcel');
    return saveParcels(run, file, []);
  }),
  suggestHandling: ({ id }, { server, hangUp }) =>
    server.tasks.run(suggestHandlingTask, id, hangUp()),
  serials: arranging((run, file, { serials }) => saveSerials(run, file, serials)),

  carriers: async ({ id }, { db }) => suggestCarriers(await readOrderFile(db, id)),
  selectService: arranging((run, file, input) =>
    selectService(run, file, input.shipper_service_id),
  ),
  customCarrier: arranging((run, file, { id: _id, ...carrier }) =>
    enterCustomCarrier(run, file, carrier),
  ),
  removeShipper: arranging(removeCarrier),

  makeLabel: command(async ({ id }, run) => ({ shipment: shipmentOf(await labelOrder(run, id)) })),
  cancelLabel: arranging((run, file) => {
    if (file.labels.length === 0)
      throw conflict('no_label', `Order ${file.order.reference} has no label to cancel.`);
    return cancelLabels(run, file);
  }),
  viewLabel: ({ id }, { db }) => previewLabels(db, id),
  async label({ id, ...format }, { db }) {
    const { labelFile, shipmentLabels } = await drawing();
    return labelFile(shipmentLabels(await readOrderFile(db, id)), format);
  },
  async parcelLabels({ id, ...format }, { db }) {
    const { labelFile, parcelLabels } = await drawing();
    return labelFile(parcelLabels(await readOrderFile(db, id)), format);
  },
  packingList: async ({ id }, { db }) =>
    (await drawing()).packingList(await readOrderFile(db, id), await readAllocations(db, id)),
  customsDeclaration: async ({ id }, { db, now }) =>
    (await drawing()).customsDeclaration(db, await readOrderFile(db, id), now),

  auPostCsv: (wanted, { server }) => server.tasks.run(auPostTask, wanted),
  tracking: {
    template: async () => trackingImport.template(),
    upload: (input, context) => trackingImport.upload(input, {}, context),
  },
};
