import type { SchemaWords } from '../dialects/dialect.ts';
import { EDITABLE } from './columns.ts';

export function products({ id, key, searchIndex }: SchemaWords): string[] {
  const measures = 'weight integer, length integer, width integer, height integer';
  return [
    `create table items (
      id ${id}, ${EDITABLE}, ${measures},
      organisation_id bigint not null references organisations,
      is_bundle boolean not null,
      sku text not null,
      sku_key ${key} not null,
      name text not null,
      name_key ${key} not null,
      search_key ${key} not null,
      description text not null,
      barcode text not null,
      aliases json not null,
      supplier_id bigint references suppliers,
      low_stock_level integer,
      tracks_lots boolean not null,
      tracks_serials boolean not null,
      customs_description text not null,
      customs_value bigint,
      hs_code text not null,
      country_of_origin text not null
    )`,
    `create unique index items_sku on items (organisation_id, sku_key)`,
    `create index items_by_name on items (organisation_id, name_key)`,
    `create index items_by_sku on items (is_bundle, archived, sku_key, id)`,
    `create index items_with_levels on items (low_stock_level) where low_stock_level is not null`,
    ...searchIndex('items'),

    `create table item_types (
      id ${id}, ${EDITABLE}, ${measures},
      item_id bigint not null references items,
      kind text not null,
      units integer not null check (units > 1),
      barcode text not null
    )`,
    `create unique index item_types_kind on item_types (item_id, kind) where not archived`,

    `create table item_codes (
      barcode_key ${key} not null,
      organisation_id bigint not null references organisations,
      item_id bigint not null references items,
      item_type_id bigint references item_types,
      barcode text not null,
      units integer not null,
      primary key (barcode_key, organisation_id)
    )`,
    `create index item_codes_by_item on item_codes (item_id)`,

    `create table bundle_components (
      id ${id},
      bundle_id bigint not null references items,
      item_id bigint not null references items,
      item_quantity integer not null check (item_quantity > 0),
      unique (bundle_id, item_id)
    )`,
    `create index bundle_components_by_item on bundle_components (item_id)`,

    `create table terminologies (
      id ${id}, ${EDITABLE},
      organisation_id bigint not null references organisations,
      kind text not null,
      term text not null,
      term_key ${key} not null,
      item_id bigint references items,
      service_name text
    )`,
    `create unique index terminologies_term on terminologies (organisation_id, kind, term_key)
      where not archived`,
  ];
}
