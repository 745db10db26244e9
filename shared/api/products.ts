import { z } from 'zod';
import { byId, catalogue } from '../contract/catalogue.ts';
import { endpoint } from '../contract/endpoint.ts';
import * as field from '../contract/fields.ts';
import * as reply from '../contract/replies.ts';
import { download } from '../contract/files.ts';
import { historyOf } from '../contract/history.ts';
import { importFields, importReply, spreadsheetUpload } from '../contract/imports.ts';
import { ALL_STAFF, MANAGERS, OFFICE } from '../rules/roles.ts';

/** Of one unit, in grams and millimetres. */
export const measures = {
  weight: reply.count.nullable(),
  length: reply.count.nullable(),
  width: reply.count.nullable(),
  height: reply.count.nullable(),
};

const item = z.object({
  ...reply.editable,
  ...measures,
  organisation_id: reply.id,
  organisation_name: reply.text,
  sku: reply.text,
  name: reply.text,
  barcode: reply.text,
  on_hand: reply.count,
  allocated: reply.count,
  available: reply.count,
  backordered: reply.count,
});
export type Item = z.output<typeof item>;

export const itemFields = {
  sku: field.code,
  name: field.text(255),
  barcode: field.orEmpty(field.code),
  weight: field.optional(field.grams),
  length: field.optional(field.millimetres),
  width: field.optional(field.millimetres),
  height: field.optional(field.millimetres),
};

const { list, show, create, update } = catalogue({
  path: 'items',
  names: ['item', 'items'],
  read: ALL_STAFF,
  write: MANAGERS,
  changes: ['orders'],
  fixed: { organisation_id: field.id },
  fields: itemFields,
  filters: { company_ids: field.several(field.id), search: field.search },
  row: item,
});

export const products = {
  list,
  show,
  create,
  update,
  history: historyOf('items', OFFICE),
  template: endpoint({
    summary: 'Download the products template',
    route: 'GET organisations/:id/products_template',
    access: OFFICE,
    input: byId,
    reply: download,
  }),
  upload: endpoint({
    summary: "Import an organisation's products from the template or a Shopify export",
    route: 'POST organisations/:id/upload_products',
    access: MANAGERS,
    upload: spreadsheetUpload,
    input: byId.extend(importFields),
    reply: importReply,
  }),
};
