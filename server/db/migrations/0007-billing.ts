import type { SchemaWords } from '../dialects/dialect.ts';

export function billing({ id, key, appendOnly }: SchemaWords): string[] {
  const charge = `id ${id},
    organisation_id bigint not null references organisations,
    warehouse_id bigint not null references warehouses,
    booking_id bigint references bookings,
    invoice_id bigint references invoices,
    charged_on ${key} not null,
    section text not null,
    title text not null,
    quantity bigint not null,
    cost bigint not null,
    margin integer not null,
    unit_price bigint not null,
    amount bigint not null,
    is_taxable boolean not null,
    source text,
    unpriced_reason text`;
  return [
    `create table invoices (
      id ${id},
      organisation_id bigint not null references organisations,
      status text not null,
      generation_type text not null,
      date_from ${key} not null,
      date_to ${key} not null,
      gst_rate integer not null,
      subtotal bigint not null default 0,
      gst bigint not null default 0,
      total bigint not null default 0,
      credit bigint not null default 0,
      paid bigint not null default 0,
      sequence bigint unique,
      invoice_date ${key},
      due_date ${key},
      parties json,
      attachment_sha256 text references files,
      accounting_invoice_no text not null default '',
      created_at ${key} not null,
      check (credit >= 0 and paid >= 0 and credit + paid <= total)
    )`,
    `create index invoices_by_organisation on invoices (organisation_id, id)`,

    `create table charges (${charge})`,
    `create index charges_by_invoice on charges (invoice_id, section) where invoice_id is not null`,
    `create index charges_by_booking on charges (booking_id)`,
    `create index charges_unbilled on charges (organisation_id, charged_on) where invoice_id is null`,
    `create table voided_charges (${charge})`,
    `create index voided_charges_by_invoice on voided_charges (invoice_id, section)`,

    `create table payments (
      id ${id},
      invoice_id bigint not null references invoices,
      amount bigint not null,
      to_wallet bigint not null,
      payment_type text not null,
      paid_on ${key} not null,
      created_at ${key} not null
    )`,
    `create index payments_by_invoice on payments (invoice_id)`,
    ...appendOnly('payments'),

    `create table wallet_transactions (
      id ${id},
      organisation_id bigint not null references organisations,
      invoice_id bigint references invoices,
      kind text not null,
      amount bigint not null check (amount <> 0),
      created_at ${key} not null
    )`,
    `create index wallet_transactions_by_organisation on wallet_transactions (organisation_id)`,
    ...appendOnly('wallet_transactions'),
  ];
}
