import type { SchemaWords } from '../dialects/dialect.ts';

export function ledgers({ id, key, appendOnly }: SchemaWords): string[] {
  const place = `item_id bigint not null references items,
    warehouse_id bigint not null references warehouses,
    location_id bigint not null references locations`;
  return [
    `create table item_locations (
      ${place},
      is_primary boolean not null,
      primary key (item_id, location_id)
    )`,
    `create unique index item_locations_primary on item_locations (item_id, warehouse_id) where is_primary`,
    `create table lots (
      id ${id},
      item_id bigint not null references items,
      code text not null,
      code_key ${key} not null,
      expires_on ${key},
      unique (item_id, code_key)
    )`,
    `create table stock_balances (
      id ${id}, ${place},
      lot_id bigint references lots,
      item_type_id bigint references item_types,
      units integer not null,
      on_hand bigint not null default 0,
      allocated bigint not null default 0,
      check (allocated >= 0 and allocated <= on_hand)
    )`,
    `create unique index stock_balances_place 
      on stock_balances (item_id, location_id, coalesce(lot_id, 0), coalesce(item_type_id, 0))`,
    `create index stock_balances_by_location on stock_balances (location_id)`,
    `create table stock_movements (
      id ${id},
      balance_id bigint not null references stock_balances,
      item_id bigint not null references items,
      kind text not null,
      quantity bigint not null check (quantity <> 0),
      reason text not null,
      booking_id bigint references bookings,
      admin_user_id bigint references admin_users,
      moved_on ${key} not null,
      created_at ${key} not null
    )`,
    `create index stock_movements_by_item on stock_movements (item_id, id)`,
    ...appendOnly('stock_movements'),
    `create table allocations (
      id ${id},
      booking_id bigint not null references bookings,
      line_id bigint not null references booking_lines,
      balance_id bigint not null references stock_balances,
      quantity integer not null check (quantity > 0)
    )`,
    `create index allocations_by_booking on allocations (booking_id)`,
    `create index allocations_by_balance on allocations (balance_id)`,

    `create table material_movements (
      id ${id},
      parcel_material_id bigint not null references parcel_materials,
      kind text not null,
      quantity bigint not null check (quantity <> 0),
      cost bigint,
      reason text not null,
      booking_id bigint references bookings,
      admin_user_id bigint references admin_users,
      created_at ${key} not null
    )`,
    `create index material_movements_by_kind on material_movements (parcel_material_id, kind, created_at)`,
    ...appendOnly('material_movements'),
  ];
}
