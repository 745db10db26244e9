import type { SchemaWords } from '../dialects/dialect.ts';

export function outbox({ id, key }: SchemaWords): string[] {
  return [
    `create table connections (
      id ${id},
      last_success_at ${key},
      last_error text not null,
      last_error_at ${key},
      is_failing boolean not null default false,
      resting_until ${key} not null default '',
      lease_owner text not null default '',
      lease_expires_at ${key} not null default ''
    )`,
    `create table outbox (
      id ${id},
      connection_id bigint not null references connections,
      kind text not null,
      subject text not null,
      title text not null,
      payload json not null,
      revision integer not null default 1,
      due_at ${key},
      was_started boolean not null default false,
      attempts integer not null,
      last_error text not null,
      unique (connection_id, kind, subject)
    )`,
    'create index outbox_by_due on outbox (due_at)',
  ];
}
