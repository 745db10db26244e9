import { addColumns } from './columns.ts';

export function settlement(): string[] {
  return [
    ...addColumns('invoices', 'summary json'),
    'drop index charges_by_invoice',
    'create index charges_by_invoice on charges (invoice_id, section, title, id) where invoice_id is not null',
    'create index charges_unpriced_by_invoice on charges (invoice_id, id) where unpriced_reason is not null',
    'drop index voided_charges_by_invoice',
    'create index voided_charges_by_invoice on voided_charges (invoice_id, section, title, id)',

    ...addColumns(
      'payments',
      'reverses_id bigint references payments',
      "reason text not null default ''",
    ),
    'create unique index payments_reversed_once on payments (reverses_id)',
    ...addColumns('wallet_transactions', "note text not null default ''"),
  ];
}
