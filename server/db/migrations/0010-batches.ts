import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns } from './columns.ts';

export function batches({ id, key }: SchemaWords): string[] {
  return [
    `create table batches (
      id ${id},
      warehouse_id bigint not null references warehouses,
      status text not null,
      trolley_id bigint references trolleys,
      picker_id bigint references admin_users,
      packer_id bigint references admin_users,
      skipped json not null default '[]',
      created_on ${key} not null,
      created_at ${key} not null
    )`,
    'create index batches_by_status on batches (status, id)',
    `create unique index batches_trolley on batches (trolley_id)
      where status not in ('completed', 'cancelled')`,
    ...addColumns(
      'bookings',
      'batch_id bigint references batches',
      'slot_id bigint references locations',
    ),
    'create index bookings_by_batch on bookings (batch_id) where batch_id is not null',
    `create unique index bookings_slot on bookings (slot_id)
      where slot_id is not null and status in ('batched', 'picking', 'picked')`,
    `create table picks (
      id ${id},
      batch_id bigint not null references batches,
      booking_id bigint not null references bookings,
      balance_id bigint not null references stock_balances,
      quantity integer not null check (quantity > 0),
      admin_user_id bigint references admin_users,
      created_at ${key} not null
    )`,
    'create index picks_by_batch on picks (batch_id)',
    `create table pack_claims (
      booking_id bigint primary key references bookings,
      session_id bigint not null,
      admin_user_id bigint not null references admin_users,
      expires_at ${key} not null
    )`,
    ...addColumns('stock_balances', 'needs_count boolean not null default false'),
    'create index stock_balances_to_count on stock_balances (warehouse_id) where needs_count',
    'create index locations_slots on locations (kind, trolley_id)',
    ...addColumns(
      'organisations',
      `packing_notes text not null default ''`,
      'wants_packing_list boolean not null default false',
    ),
  ];
}
