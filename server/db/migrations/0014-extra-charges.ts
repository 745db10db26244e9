import type { SchemaWords } from '../dialects/dialect.ts';
import { EDITABLE } from './columns.ts';

export function extraCharges({ id, key }: SchemaWords): string[] {
  return [
    `create table extra_charges (
      id ${id},
      ${EDITABLE},
      organisation_id bigint not null references organisations,
      warehouse_id bigint not null references warehouses,
      booking_id bigint references bookings,
      type_of_charge text not null,
      reference text not null,
      reference_key ${key} not null,
      charged_on ${key} not null,
      note text not null,
      attachment_sha256 text references files,
      attachment_name text
    )`,
    'create index extra_charges_by_organisation on extra_charges (organisation_id, id)',
    'create index charges_by_extra_charge on charges (extra_charge_id) where extra_charge_id is not null',
    'create index invoices_by_sales_agent on invoices (sales_agent_id) where sales_agent_id is not null',
  ];
}
