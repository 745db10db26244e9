import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns, EDITABLE } from './columns.ts';

export function badges({ id }: SchemaWords): string[] {
  return [
    `create table badges (
      admin_user_id bigint primary key references admin_users,
      code text not null unique,
      pin_hash text not null default '',
      wrong_tries integer not null default 0
    )`,
    `create table floor_computers (
      id ${id},
      ${EDITABLE},
      name text not null,
      idle_minutes integer not null,
      secret_hash text not null
    )`,
    'create unique index floor_computers_by_secret on floor_computers (secret_hash) where not archived',
    ...addColumns('sessions', 'floor_computer_id bigint references floor_computers'),
  ];
}
