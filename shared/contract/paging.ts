import { z } from 'zod';
import type { Endpoint } from './endpoint.ts';
import * as field from './fields.ts';
import * as reply from './replies.ts';

export const PAGE_SIZES = [25, 50, 100, 500, 600] as const;
export const DEFAULT_PAGE_SIZE = 25;
export const MAX_PAGE_SIZE = 600;

/** How many a type-ahead offers. */
export const SUGGESTIONS = 20;

export const paging = {
  page: field.withDefault(field.whole({ min: 1 }), 1),
  per_page: field.withDefault(field.whole({ min: 1, max: MAX_PAGE_SIZE }), DEFAULT_PAGE_SIZE),
};

export interface Paging {
  page: number;
  per_page: number;
}

const pagination = z.object({
  current_page: reply.count,
  per_page: reply.count,
  total_count: reply.count,
  total_pages: reply.count,
});
export type Pagination = z.output<typeof pagination>;

export type PageOf<Plural extends string, Row extends z.ZodType> = z.ZodObject<
  Record<Plural, z.ZodArray<Row>> & { pagination: typeof pagination }
>;

export function pageOf<const Plural extends string, Row extends z.ZodType>(
  plural: Plural,
  row: Row,
): PageOf<Plural, Row> {
  return z.object({
    ...({ [plural]: z.array(row) } as Record<Plural, z.ZodArray<Row>>),
    pagination,
  });
}

/** Any list gives a file of all that its filters show, when asked with `?format=`. */
export const EXPORT_FORMATS = ['xlsx', 'csv'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The key of the rows in a list endpoint's reply, or undefined if it is not a list. */
export function pluralOf({ reply: schema }: Endpoint): string | undefined {
  return schema instanceof z.ZodObject && schema.shape.pagination === pagination
    ? Object.keys(schema.shape)[0]
    : undefined;
}
