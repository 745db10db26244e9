import type { SchemaWords } from '../dialects/dialect.ts';
import { ADDRESS, EDITABLE } from './columns.ts';

export function platform({ id, key, bytes, appendOnly }: SchemaWords): string[] {
  return [
    `create table company (
      id integer primary key check (id = 1), ${EDITABLE}, ${ADDRESS},
      name text not null default '',
      abn text not null default '',
      email text not null default '',
      phone text not null default '',
      time_zone text not null,
      gst_rate integer not null,
      payment_details text not null default '',
      analytics_url text not null default '',
      developer_emails json not null
    )`,
    `insert into company (id, country_iso2, time_zone, gst_rate, developer_emails)
      values (1, 'AU', 'Australia/Sydney', 1000, '[]')`,

    `create table admin_users (
      id ${id}, ${EDITABLE},
      email text not null unique,
      first_name text not null,
      last_name text not null,
      full_name text not null,
      name_key ${key} not null,
      role text not null,
      job_role text not null,
      job_role_key ${key} not null,
      active boolean not null,
      password_hash text not null
    )`,
    `create table sessions (
      id ${id},
      client text not null unique,
      admin_user_id bigint not null references admin_users,
      token_hash text not null,
      expires_at ${key} not null
    )`,
    `create index sessions_by_user on sessions (admin_user_id)`,
    `create table password_attempts (
      subject text primary key,
      attempts integer not null,
      expires_at ${key} not null
    )`,
    `create table idempotency_keys (
      admin_user_id bigint not null references admin_users,
      key text not null,
      request_hash text not null,
      reply json,
      expires_at ${key} not null,
      primary key (admin_user_id, key)
    )`,
    `create index idempotency_keys_by_expiry on idempotency_keys (expires_at)`,

    `create table history (
      id ${id},
      subject text not null,
      subject_id bigint not null,
      version integer,
      action text not null,
      changes json not null,
      admin_user_id bigint references admin_users,
      created_at ${key} not null
    )`,
    `create index history_by_subject on history (subject, subject_id, id)`,
    ...appendOnly('history'),

    `create table files (sha256 text primary key, expires_at ${key}, bytes ${bytes} not null)`,
    `create table images (
      id ${id},
      subject text not null,
      subject_id bigint not null,
      sha256 text not null references files,
      media_type text not null
    )`,
    `create index images_by_subject on images (subject, subject_id)`,
    `create table counters (name text primary key, value bigint not null)`,
    `create table jobs (
      id ${id},
      uid text not null unique,
      kind text not null,
      status text not null,
      admin_user_id bigint references admin_users,
      payload json not null,
      file_sha256 text references files,
      done integer not null default 0,
      total integer not null,
      result json,
      error_message text,
      lease_owner text,
      lease_expires_at ${key},
      created_at ${key} not null
    )`,
    `create index jobs_by_status on jobs (status, id)`,
  ];
}
