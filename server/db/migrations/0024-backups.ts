import type { SchemaWords } from '../dialects/dialect.ts';
import { EDITABLE } from './columns.ts';

export function backups({ id, key }: SchemaWords): string[] {
  return [
    `create table backup_settings (
      id ${id},
      ${EDITABLE},
      folder text not null default '',
      dailies_kept integer not null default 14,
      recovery_sealed text not null default '',
      key_proof_sealed text not null default '',
      last_error text not null default '',
      claimed_until ${key} not null default ''
    )`,
    'insert into backup_settings (id) values (1)',
    `create table former_keys (id ${id}, key_sealed text not null)`,
    `create table skipped_numbers (
      id ${id},
      counter text not null,
      first_skipped bigint not null,
      last_skipped bigint not null
    )`,
  ];
}
