import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns, EDITABLE } from './columns.ts';

export function periodicCharges({ id, key }: SchemaWords): string[] {
  return [
    ...addColumns(
      'organisations',
      `billing_start ${key}`,
      `billing_end ${key}`,
      'monthly_minimum bigint not null default 0',
      `minimum_from ${key}`,
    ),
    `create table recurring_fees (
      id ${id},
      ${EDITABLE},
      organisation_id bigint not null references organisations,
      title text not null,
      amount bigint not null,
      starts_on ${key} not null,
      ends_on ${key}
    )`,
    'create index recurring_fees_by_organisation on recurring_fees (organisation_id)',
    `create table billed_periods (
      id ${id},
      organisation_id bigint not null references organisations,
      invoice_id bigint references invoices,
      subject text not null,
      date_from ${key} not null,
      date_to ${key} not null,
      minimum bigint not null default 0,
      monthly_shares json not null default '{}'
    )`,
    'create index billed_periods_by_organisation on billed_periods (organisation_id)',
    ...addColumns('charges', 'period_id bigint references billed_periods'),
    ...addColumns('voided_charges', 'period_id bigint'),
    'create index charges_by_period on charges (period_id) where period_id is not null',
    'create index charges_by_day on charges (organisation_id, charged_on)',
    'create index charges_unpriced on charges (id) where unpriced_reason is not null',
    'create index stock_movements_by_day on stock_movements (item_id, moved_on)',
    // Days that have been invoiced already must not turn up on the next invoice as storage.
    `insert into billed_periods (organisation_id, subject, date_from, date_to)
      select organisation_id, 'storage:' || warehouses.id, '1970-01-01', max(
        case when date_to < invoice_date then date_to else invoice_date end
      )
      from invoices cross join warehouses
      where status not in ('draft', 'cancelled', 'void')
      group by organisation_id, warehouses.id`,
  ];
}
