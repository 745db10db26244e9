import type { SchemaWords } from '../dialects/dialect.ts';
import { EDITABLE } from './columns.ts';

export function invoicePapers({ id, key, bytes }: SchemaWords): string[] {
  return [
    `create table invoice_pdfs (
      invoice_id bigint primary key references invoices,
      standing text not null,
      bytes ${bytes} not null
    )`,
    `create table accounting_codes (
      id ${id},
      ${EDITABLE},
      xero_account_code text not null default '200',
      xero_taxable text not null default 'GST on Income',
      xero_gst_free text not null default 'GST Free Income',
      quickbooks_item text not null default 'Services',
      quickbooks_taxable text not null default 'GST',
      quickbooks_gst_free text not null default 'GST free'
    )`,
    'insert into accounting_codes (id) values (1)',
    `create table mail_settings (
      id ${id},
      ${EDITABLE},
      host text not null default '',
      port integer not null default 587,
      security text not null default 'starttls',
      username text not null default '',
      password_sealed text not null default '',
      from_address text not null default ''
    )`,
    'insert into mail_settings (id) values (1)',
    `create table invoice_emails (
      id ${id},
      invoice_id bigint not null references invoices,
      recipient text not null,
      subject text not null,
      attachments json not null,
      status text not null,
      outcome text not null default '',
      admin_user_id bigint references admin_users,
      created_at ${key} not null
    )`,
    'create index invoice_emails_by_invoice on invoice_emails (invoice_id)',
  ];
}
