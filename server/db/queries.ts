import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Pagination, Paging } from '#shared/contract/paging.ts';
import { fold } from '#shared/rules/text.ts';
import type { Db, NewRow, Tables } from './tables/index.ts';

/** Keeps the widest table under SQLite's limit of 32,766 parameters a statement. */
const ROWS_PER_STATEMENT = 500;

export function chunksOf<Item>(
  items: readonly Item[],
  size: number = ROWS_PER_STATEMENT,
): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** Runs a statement over any number of values, including none. */
export async function inChunks<Item, Result>(
  items: Iterable<Item>,
  run: (chunk: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[][] = [];
  for (const chunk of chunksOf([...items])) results.push(await run(chunk));
  return results.flat();
}

export async function insertAll<Table extends keyof Tables>(
  trx: Db,
  table: Table,
  rows: readonly NewRow<Table>[],
): Promise<void> {
  await inChunks(rows, (chunk) => trx.insertInto(table).values(chunk).execute());
}

export function paginationOf({ page, per_page }: Paging, total: number): Pagination {
  return {
    current_page: page,
    per_page,
    total_count: total,
    total_pages: Math.ceil(total / per_page),
  };
}

export interface Page<Row> {
  rows: Row[];
  pagination: Pagination;
}

export async function countOf<Schema, From extends keyof Schema, Row>(
  query: SelectQueryBuilder<Schema, From, Row>,
): Promise<number> {
  const counting = query
    .clearSelect()
    .clearOrderBy()
    .select(sql<number>`count(*)`.as('total'));
  return (await counting.$castTo<{ total: number }>().executeTakeFirstOrThrow()).total;
}

/** Pass `knownTotal` where a counter spares the count. */
export async function readPage<Schema, From extends keyof Schema, Row>(
  query: SelectQueryBuilder<Schema, From, Row>,
  paging: Paging,
  knownTotal?: number,
): Promise<Page<Row>> {
  const { page, per_page } = paging;
  const rows = await query
    .limit(per_page)
    .offset((page - 1) * per_page)
    .execute();
  const isWholeList = page === 1 && rows.length < per_page;
  const total = isWholeList ? rows.length : (knownTotal ?? (await countOf(query)));
  return { rows: rows as Row[], pagination: paginationOf(paging, total) };
}

/** A list endpoint's reply, with the rows under `plural`. */
export async function listOf<const Plural extends string, Schema, From extends keyof Schema, Row>(
  plural: Plural,
  query: SelectQueryBuilder<Schema, From, Row>,
  paging: Paging,
): Promise<Record<Plural, Row[]> & { pagination: Pagination }> {
  const { rows, pagination } = await readPage(query, paging);
  return { ...({ [plural]: rows } as Record<Plural, Row[]>), pagination };
}

/** Whether a folded column holds `text`, in which `%` and `_` are ordinary characters. */
export function contains(foldedColumn: string, text: string): Expression<SqlBool> {
  if (text === '') return sql.lit(true);
  const pattern = `%${fold(text).replace(/[\\%_]/g, '\\$&')}%`;
  return sql<SqlBool>`${sql.ref(foldedColumn)} like ${pattern} escape '\\'`;
}

/** A sum that is zero, not null, over no rows. */
export function total(column: string): ReturnType<typeof sql<number>> {
  return sql<number>`coalesce(sum(${sql.ref(column)}), 0)`;
}

export function isUniqueViolation(error: unknown): boolean {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  return code === '23505' || code === 'SQLITE_CONSTRAINT_UNIQUE';
}
