import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns, ADDRESS, EDITABLE } from './columns.ts';

export function portalCatalogues({ id, key }: SchemaWords): string[] {
  const owned = `id ${id}, ${EDITABLE}, organisation_id bigint not null references organisations`;
  return [
    `create table categories (
      ${owned},
      name text not null,
      name_key ${key} not null,
      description text not null
    )`,
    'create unique index categories_name on categories (organisation_id, name_key) where not archived',
    ...addColumns('items', 'category_id bigint references categories'),
    'create index items_by_category on items (category_id) where category_id is not null',
    `create table customers (
      ${owned}, ${ADDRESS},
      contact_name text not null,
      company_name text not null,
      email text not null,
      phone text not null,
      search_key ${key} not null
    )`,
    'create index customers_by_name on customers (organisation_id, search_key) where not archived',
  ];
}
