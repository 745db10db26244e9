import { addressOf } from '#shared/rules/address.ts';
import type { Command } from '#server/core/command.ts';
import { recordHistory } from '#server/core/history.ts';
import { fingerprintOf, placeOrders, type NewOrder } from './place.ts';
import { readOrder, type Order } from './read.ts';
import { linkedReference } from './references.ts';

interface Link extends Pick<NewOrder, 'lines' | 'particulars'> {
  note: string;
}

/** A reship or a return: for the same person, at the same warehouse. The caller holds the organisation's lock. */
export async function placeLinked(
  run: Command,
  parent: Order,
  { lines, note, particulars }: Link,
  action: string,
): Promise<Order> {
  const { contact_name, company_name, phone, email, shipping_method } = parent;
  const reference = await linkedReference(run.trx, parent, particulars?.order_type ?? 'outbound');
  const details = {
    ...addressOf(parent),
    contact_name,
    company_name,
    phone,
    email,
    shipping_method,
    reference,
    note,
  };
  const [id = 0] = await placeOrders(run, parent.organisation_id, [
    {
      details,
      lines,
      fingerprint: fingerprintOf(details, lines),
      particulars: { ...particulars, parent_id: parent.id },
      warehouseIds: [parent.warehouse_id],
    },
  ]);
  await recordHistory(run, 'bookings', {
    id: parent.id,
    action,
    changes: { order: { before: null, after: reference } },
  });
  return readOrder(run.trx, id);
}
