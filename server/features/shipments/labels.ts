import { addressOf } from '#shared/rules/address.ts';
import { dayIn } from '#shared/rules/calendar.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import type { Command } from '#server/core/command.ts';
import { nextNumber } from '#server/core/counters.ts';
import { insertAll } from '#server/db/queries.ts';
import type { Stored } from '#server/db/tables/index.ts';
import { liveLabels } from '../orders/index.ts';
import type { RateCardService } from '../shippers/index.ts';
import { trackingIdsOf } from './describe.ts';
import { editFile, type OrderFile } from './order-file.ts';

type NewLabel = Pick<Stored<'booking_labels'>, 'tracking_id' | 'content'>;

export async function cancelLabels(run: Command, file: OrderFile): Promise<OrderFile> {
  if (file.labels.length === 0) return file;
  await run.trx
    .updateTable('booking_labels')
    .set({ cancelled_at: run.now.toISOString() })
    .where('booking_id', '=', file.order.id)
    .where('cancelled_at', 'is', null)
    .execute();
  const related = { tracking: { before: trackingIdsOf(file), after: null } };
  return editFile(run, { ...file, labels: [] }, { action: 'label cancelled', related });
}

/** For a change that makes any label wrong, wherever it was made. A custom carrier stays, without its numbers. */
export async function voidTracking(run: Command, file: OrderFile): Promise<OrderFile> {
  const { custom_carrier, order_type } = file.order;
  if (!custom_carrier?.tracking_ids.length || order_type === 'inbound')
    return cancelLabels(run, file);
  const related = { tracking: { before: custom_carrier.tracking_ids, after: null } };
  return editFile(run, file, {
    action: 'tracking dropped',
    changes: { custom_carrier: { ...custom_carrier, tracking_ids: [] } },
    related,
  });
}

/** One for each parcel of an order that has none. */
export async function recordLabels(
  run: Command,
  file: OrderFile,
  service: RateCardService,
  labels: readonly NewLabel[],
): Promise<OrderFile> {
  const owner = {
    booking_id: file.order.id,
    shipper_service_id: service.id,
    created_at: run.now.toISOString(),
  };
  await insertAll(
    run.trx,
    'booking_labels',
    labels.map((label) => ({ ...label, ...owner })),
  );
  const related = { tracking: { before: null, after: labels.map((label) => label.tracking_id) } };
  return editFile(
    run,
    { ...file, labels: await liveLabels(run.trx, file.order.id) },
    { action: 'labelled', related },
  );
}

/** Takes a tracking number for each parcel from the shipper's range. A rollback gives them back. */
export async function drawLabels(
  run: Command,
  file: OrderFile,
  service: RateCardService,
): Promise<OrderFile> {
  const { order, dock, parcels } = file;
  const { contact_name, company_name, phone } = order;
  const labels: NewLabel[] = [];
  for (const [index, { weight }] of parcels.entries()) {
    const sequence = await nextNumber(run.trx, `tracking ${service.tracking_prefix}`);
    const tracking_id = `${service.tracking_prefix}${String(sequence).padStart(10, '0')}`;
    const content = {
      tracking_id,
      shipper_name: service.shipper_name,
      service_name: service.name,
      order_number: orderNumber(order.id),
      reference: order.reference,
      weight,
      ...(parcels.length > 1 && { parcel: `${index + 1} of ${parcels.length}` }),
      sent_on: dayIn(dock.warehouse.time_zone, run.now),
      to: { ...addressOf(order), contact_name, company_name, phone },
      from: {
        ...addressOf(dock.warehouse),
        name: `${order.organisation_name}, c/o ${dock.companyName}`,
      },
    };
    labels.push({ tracking_id, content });
  }
  return recordLabels(run, file, service, labels);
}
