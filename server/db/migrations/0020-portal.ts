import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns } from './columns.ts';

export function portal({ id, key }: SchemaWords): string[] {
  return [
    ...addColumns('users', `password_hash text not null default ''`),
    'create index users_by_email on users (email)',
    ...['history', 'jobs', 'messages'].flatMap((table) =>
      addColumns(table, 'user_id bigint references users'),
    ),
    `create table portal_tokens (
      id ${id},
      user_id bigint not null references users,
      kind text not null,
      token_hash text not null unique,
      expires_at ${key} not null
    )`,
    'create index portal_tokens_by_user on portal_tokens (user_id)',
    // A key's owner may now be a client's user.
    `create table request_keys (
      owner text not null,
      key text not null,
      request_hash text not null,
      reply json,
      expires_at ${key} not null,
      primary key (owner, key)
    )`,
    `insert into request_keys (owner, key, request_hash, reply, expires_at)
      select 'staff ' || admin_user_id, key, request_hash, reply, expires_at from idempotency_keys`,
    'drop table idempotency_keys',
    'alter table request_keys rename to idempotency_keys',
    'create index idempotency_keys_by_expiry on idempotency_keys (expires_at)',
  ];
}
