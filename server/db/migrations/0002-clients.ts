import type { SchemaWords } from '../dialects/dialect.ts';
import { ADDRESS, EDITABLE } from './columns.ts';

export function clients({ id, key }: SchemaWords): string[] {
  const party = `id ${id}, ${EDITABLE}, ${ADDRESS},
    name text not null,
    name_key ${key} not null,
    contact_name text not null,
    email text not null,
    phone text not null`;
  return [
    `create table organisations (
      ${party},
      abn text not null,
      payment_terms integer not null,
      handling_level integer not null check (handling_level between 1 and 8),
      freight_level integer not null check (freight_level between 1 and 6),
      duties_terms_of_sale text not null,
      on_stop boolean not null
    )`,
    `create unique index organisations_name on organisations (name_key) where not archived`,

    `create table users (
      id ${id}, ${EDITABLE},
      organisation_id bigint not null references organisations,
      first_name text not null,
      last_name text not null,
      full_name text not null,
      name_key ${key} not null,
      email text not null,
      phone text not null,
      address text not null,
      role text not null,
      active boolean not null,
      terms_of_service boolean not null
    )`,
    `create unique index users_email on users (organisation_id, email) where not archived`,

    `create table suppliers (
      ${party},
      organisation_id bigint references organisations,
      website text not null,
      note text not null
    )`,
    `create unique index suppliers_name on suppliers (coalesce(organisation_id, 0), name_key)
      where not archived`,
  ];
}
