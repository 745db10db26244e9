import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns } from './columns.ts';

export function carrierBills({ id, key }: SchemaWords): string[] {
  return [
    `create table carrier_bills (
      id ${id},
      number text not null,
      number_key ${key} not null unique,
      includes_gst boolean not null,
      gst_rate integer not null,
      uploaded_at ${key} not null
    )`,
    `create table freight_differences (
      id ${id},
      bill_id bigint not null references carrier_bills,
      subject ${key} not null,
      booking_id bigint references bookings,
      organisation_id bigint references organisations,
      search_key ${key} not null default '',
      status text not null,
      finding text,
      is_complete boolean not null default false,
      billed bigint not null default 0,
      difference bigint not null default 0,
      margin integer,
      price bigint,
      absorbed_on ${key}
    )`,
    'create index freight_differences_by_subject on freight_differences (subject)',
    'create index freight_differences_by_bill on freight_differences (bill_id, id)',
    'create index freight_differences_by_booking on freight_differences (booking_id)',
    'create index freight_differences_by_size on freight_differences (status, abs(difference), id)',
    `create table carrier_bill_lines (
      id ${id},
      bill_id bigint not null references carrier_bills,
      difference_id bigint not null references freight_differences,
      tracking_id text not null,
      tracking_key ${key} not null,
      charge_type text not null,
      charge_type_key ${key} not null,
      amount bigint not null,
      unique (bill_id, tracking_key, charge_type_key)
    )`,
    'create index carrier_bill_lines_by_difference on carrier_bill_lines (difference_id)',

    ...addColumns('charges', 'difference_id bigint references freight_differences'),
    ...addColumns('voided_charges', 'difference_id bigint'),
    'create unique index charges_by_difference on charges (difference_id) where difference_id is not null',

    "create index booking_labels_by_number on booking_labels (lower(replace(tracking_id, ' ', '')))",
    'create index bookings_by_custom_number on bookings (tracking_key) where custom_carrier is not null',
    `create index bookings_with_custom_numbers on bookings (id)
      where custom_carrier is not null and tracking_key like '% %'`,
  ];
}
