import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns, EDITABLE } from './columns.ts';

export function accounting({ id, key, appendOnly }: SchemaWords): string[] {
  return [
    `create table sales_agents (
      id ${id},
      ${EDITABLE},
      name text not null,
      name_key ${key} not null,
      email text not null,
      phone text not null,
      commission_rate integer not null
    )`,
    'create unique index sales_agents_name on sales_agents (name_key) where not archived',
    ...addColumns('organisations', 'sales_agent_id bigint references sales_agents'),
    ...addColumns(
      'invoices',
      'credited bigint not null default 0 check (credited >= 0 and credit + paid + credited <= total)',
      `voided_on ${key}`,
      'sales_agent_id bigint references sales_agents',
      'commission_rate integer not null default 0',
      'is_claiming boolean not null default false',
    ),
    ...addColumns('charges', 'extra_charge_id bigint'),
    ...addColumns('voided_charges', 'extra_charge_id bigint'),
    `create table credit_notes (
      id ${id},
      invoice_id bigint not null references invoices,
      sequence bigint not null unique,
      reason text not null,
      issued_on ${key} not null,
      subtotal bigint not null check (subtotal > 0),
      gst bigint not null,
      total bigint not null,
      to_wallet bigint not null,
      created_at ${key} not null
    )`,
    'create index credit_notes_by_invoice on credit_notes (invoice_id)',
    ...appendOnly('credit_notes'),
    `create table credit_note_lines (
      id ${id},
      credit_note_id bigint not null references credit_notes,
      charge_id bigint not null references charges,
      amount bigint not null check (amount > 0)
    )`,
    'create index credit_note_lines_by_note on credit_note_lines (credit_note_id)',
    'create index credit_note_lines_by_charge on credit_note_lines (charge_id)',
    ...appendOnly('credit_note_lines'),
  ];
}
