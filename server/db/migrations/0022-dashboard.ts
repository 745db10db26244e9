import type { SchemaWords } from '../dialects/dialect.ts';

export function dashboard({ key }: SchemaWords): string[] {
  return [
    `create table packs (
      booking_id bigint primary key references bookings,
      warehouse_id bigint not null references warehouses,
      admin_user_id bigint references admin_users,
      created_at ${key} not null
    )`,
    `insert into packs (booking_id, warehouse_id, admin_user_id, created_at)
      select bookings.id, warehouse_id, history.admin_user_id, history.created_at
      from bookings join history on history.id = (
        select max(id) from history
        where subject = 'bookings' and subject_id = bookings.id and action in ('packed', 'unpacked')
      )
      where action = 'packed'`,
    'create index packs_by_time on packs (created_at)',
    'create index picks_by_time on picks (created_at)',
    `create index bookings_under_way on bookings (status, warehouse_id, ordered_on)
      where status in ('backorder', 'ready', 'batched', 'picking', 'picked', 'packed')`,
  ];
}
