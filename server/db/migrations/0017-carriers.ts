import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns } from './columns.ts';

export function carriers({ id, key }: SchemaWords): string[] {
  return [
    ...addColumns('shippers', `carrier text not null default 'rate_card'`),
    ...addColumns(
      'account_shippers',
      'connection_id bigint references connections',
      `api_url text not null default ''`,
      `credentials_sealed text not null default ''`,
      `label_layout text not null default ''`,
      'prices_include_gst boolean not null default true',
    ),
    `create table label_purchases (
      id ${id},
      booking_id bigint not null references bookings,
      account_id bigint not null references account_shippers,
      shipper_service_id bigint not null references shipper_services,
      is_clients_account boolean not null,
      status text not null,
      label_order json not null,
      ticket json,
      busy_until ${key} not null,
      tracking_ids json not null default '[]',
      pdf_sha256 text,
      cost bigint,
      network text not null default '',
      created_at ${key} not null
    )`,
    `create unique index label_purchases_pending on label_purchases (booking_id)
      where status in ('buying', 'bought')`,
    `create table manifests (
      id ${id},
      shipper_id bigint not null references shippers,
      account_id bigint references account_shippers,
      status text not null,
      carrier_reference text not null default '',
      carrier_reference_key ${key} not null default '',
      problem text not null default '',
      pdf_sha256 text,
      order_count integer not null,
      parcel_count integer not null,
      made_on ${key} not null,
      admin_user_id bigint references admin_users,
      created_at ${key} not null
    )`,
    'create index manifests_by_shipper on manifests (shipper_id, id)',
    ...addColumns(
      'booking_labels',
      'purchase_id bigint references label_purchases',
      'awaits_manifest boolean not null default false',
      'manifest_id bigint references manifests',
      `track_after ${key}`,
      `tracking_note text not null default ''`,
      `delivered_at ${key}`,
    ),
    // What left before there were manifests is not waiting for one.
    `update booking_labels set awaits_manifest = true
      where cancelled_at is null and content is not null
      and booking_id in (select id from bookings where dispatched_at is null)`,
    'create index booking_labels_unmanifested on booking_labels (shipper_service_id, booking_id) where awaits_manifest',
    'create index booking_labels_by_manifest on booking_labels (manifest_id) where manifest_id is not null',
    'create index booking_labels_to_track on booking_labels (track_after) where track_after is not null',
  ];
}
