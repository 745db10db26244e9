import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns, EDITABLE, margins } from './columns.ts';

export function rateCards({ id, key }: SchemaWords): string[] {
  const describedRate = `id ${id}, ${EDITABLE}, ${margins(8)},
    warehouse_id bigint not null references warehouses,
    title text not null,
    description text not null,
    cost bigint not null`;
  return [
    `create table preppings (${describedRate})`,
    `create table inbound_charges (${describedRate})`,
    ...addColumns('administration_costs', `description text not null default ''`),
    ...addColumns(
      'shippers',
      `manager_name text not null default ''`,
      `manager_email text not null default ''`,
      `manager_phone text not null default ''`,
      'has_own_labels boolean not null default false',
    ),
    ...addColumns(
      'shipper_services',
      `carrier_code text not null default ''`,
      'is_express boolean not null default false',
      'max_weight integer',
      'max_length integer',
      'max_volume integer',
      `surcharges json not null default '[]'`,
    ),
    `create table account_shippers (
      id ${id}, ${EDITABLE},
      shipper_id bigint not null references shippers,
      organisation_id bigint references organisations,
      account_number text not null
    )`,
    `create unique index account_shippers_once on account_shippers (coalesce(organisation_id, 0), shipper_id)
      where not archived`,
    `create table proposals (
      id ${id}, ${EDITABLE},
      warehouse_id bigint not null references warehouses,
      name text not null,
      name_key ${key} not null,
      contact_name text not null,
      email text not null,
      phone text not null,
      handling_level integer not null,
      freight_level integer not null,
      shipper_service_ids json not null,
      valid_until ${key},
      note text not null,
      organisation_id bigint references organisations,
      accepted_on ${key},
      pdf_sha256 text references files
    )`,
  ];
}
