import type { Kysely, SelectQueryBuilder } from 'kysely';
import { MAX_PAGE_SIZE } from '#shared/contract/paging.ts';
import { isUniqueViolation } from '../db/queries.ts';
import type { EditableRow } from '../db/tables/columns.ts';
import type { Db, NewRow, Query, Stored, Tables } from '../db/tables/index.ts';
import type { Command } from './command.ts';
import { differences, readHistory, recordHistory } from './history.ts';
import { conflict, found, invalidField, type Refusal } from './refusal.ts';

export type EditableTable = {
  [Table in keyof Tables]: Tables[Table] extends EditableRow ? Table : never;
}[keyof Tables];

/** A row's id, with any parent ids that it must also have. */
export type Locator<Table extends EditableTable> = { id: number } & Partial<Stored<Table>>;

export type Values<Table extends EditableTable, Derived> = Omit<NewRow<Table>, keyof Derived>;

interface RecordRules<Table extends EditableTable, Derived> {
  noun: string;
  /** Columns that follow from the others, such as folded keys. */
  derive?(row: Stored<Table>): Derived;
  /** For each unique column, the field to blame. The table's unique index has the last word. */
  unique?: Partial<Record<keyof Stored<Table>, string>>;
  /** The column within whose value `unique` holds. */
  scope?: keyof Stored<Table> & string;
  /** Throws to refuse the row as it would be saved. `before` is undefined for a new row. */
  check?(trx: Db, row: Stored<Table>, before: Stored<Table> | undefined): Promise<void>;
}

export interface Records<Table extends EditableTable, Derived> {
  /** Rows that are not archived and have these values, to be filtered further. */
  live(db: Db, match?: Partial<Stored<Table>>): Query<Table, Stored<Table>>;
  find(db: Db, locator: Locator<Table>): Promise<Stored<Table>>;
  /** Like `find`, and holds the row against other commands until the transaction ends. */
  lock(trx: Db, locator: Locator<Table>): Promise<Stored<Table>>;
  create(command: Command, values: Values<Table, Derived>): Promise<Stored<Table>>;
  update(
    command: Command,
    locator: Locator<Table>,
    changes: Partial<Values<Table, Derived>>,
  ): Promise<Stored<Table>>;
  archive(command: Command, locator: Locator<Table>): Promise<void>;
}

type AnyRow = Record<string, unknown> & { id: number; version: number };
/** Kysely cannot check a query on a table that is a type parameter, so the queries here are loose. */
type LooseDb = Kysely<Record<string, AnyRow>>;
type LooseQuery = SelectQueryBuilder<Record<string, AnyRow>, string, AnyRow>;

function loose(db: Db): LooseDb {
  return db as unknown as LooseDb;
}

function withoutUndefined(values: object): object {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

async function staleRefusal(
  db: Db,
  table: EditableTable,
  id: number,
  version: number,
): Promise<Refusal> {
  const since = { id, afterVersion: version, page: 1, per_page: MAX_PAGE_SIZE };
  const { history } = await readHistory(db, table, since);
  const people = new Set(history.map(({ user_name }) => user_name ?? 'Someone'));
  const fields = new Set(history.flatMap(({ changes }) => Object.keys(changes)));
  const what = [...fields].join(', ').replaceAll('_', ' ') || 'this';
  return conflict(
    'changed_meanwhile',
    `${[...people].join(' and ') || 'Someone'} changed ${what} while you were editing. Open it again to see.`,
  );
}

/** Saves a table's rows with their history, version check and duplicate messages. */
export function records<Table extends EditableTable, Derived extends object = Record<never, never>>(
  table: Table,
  rules: RecordRules<Table, Derived>,
): Records<Table, Derived> {
  const typed = (row: object): Stored<Table> => row as Stored<Table>;

  function live(db: Db, match: object = {}): LooseQuery {
    // The literal matches the partial indexes, which a parameter would not.
    const all = loose(db)
      .selectFrom<string>(table)
      .selectAll(table)
      .where((eb) => eb.not(eb.ref(`${table}.archived`).$castTo<boolean>()));
    return Object.entries(withoutUndefined(match)).reduce(
      (query, [column, value]) => query.where(`${table}.${column}`, '=', value),
      all as LooseQuery,
    );
  }

  async function lock(trx: Db, locator: object): Promise<AnyRow> {
    return found(await live(trx, locator).forNoKeyUpdate().executeTakeFirst(), rules.noun);
  }

  async function refuseDuplicates(trx: Db, row: AnyRow): Promise<void> {
    const scope = rules.scope ? { [rules.scope]: row[rules.scope] } : {};
    for (const [column, field] of Object.entries<string | undefined>(rules.unique ?? {})) {
      if (!field || row[column] === '') continue;
      const twins = live(trx, { ...scope, [column]: row[column] }).where('id', '!=', row.id);
      if (await twins.executeTakeFirst()) {
        throw invalidField(field, `Another ${rules.noun} already has this`);
      }
    }
  }

  /** Checks a row and hands `write` its columns, derived ones included. */
  async function save<Result>(
    trx: Db,
    values: object,
    before: AnyRow | undefined,
    write: (columns: Partial<AnyRow>) => Promise<Result>,
  ): Promise<Result> {
    const columns = { ...values, ...rules.derive?.(typed({ ...before, ...values })) };
    const row: AnyRow = { id: 0, version: 0, ...before, ...columns };
    await rules.check?.(trx, typed(row), before && typed(before));
    await refuseDuplicates(trx, row);
    return write(columns).catch((error: unknown) => {
      if (!isUniqueViolation(error)) throw error;
      throw conflict('duplicate', `That would make two of the same ${rules.noun}.`);
    });
  }

  async function change(
    command: Command,
    locator: object,
    input: object,
    action: string,
  ): Promise<AnyRow> {
    const { trx } = command;
    const before = await lock(trx, locator);
    const { version: seen, ...values } = withoutUndefined(input) as Partial<AnyRow>;
    if (seen !== undefined && seen !== before.version) {
      throw await staleRefusal(trx, table, before.id, seen);
    }
    const changes = differences(before, values);
    if (Object.keys(changes).length === 0) return before;

    const version = before.version + 1;
    const write = async (columns: Partial<AnyRow>): Promise<AnyRow> => {
      await loose(trx)
        .updateTable<string>(table)
        .set({ ...columns, version })
        .where('id', '=', before.id)
        .execute();
      await recordHistory(command, table, { id: before.id, action, changes, version });
      return { ...before, ...columns, version };
    };
    return action === 'archived' ? write(values) : save(trx, values, before, write);
  }

  return {
    live: (db, match) => live(db, match) as unknown as Query<Table, Stored<Table>>,
    find: async (db, locator) =>
      typed(found(await live(db, locator).executeTakeFirst(), rules.noun)),
    lock: async (trx, locator) => typed(await lock(trx, locator)),
    create: (command, values) =>
      save(command.trx, withoutUndefined(values), undefined, async (columns) => {
        const inserting = loose(command.trx)
          .insertInto<string>(table)
          .values(columns as AnyRow);
        const { id } = await inserting.returning('id').executeTakeFirstOrThrow();
        const changes = differences({}, values);
        await recordHistory(command, table, { id, action: 'created', changes, version: 1 });
        return typed(await live(command.trx, { id }).executeTakeFirstOrThrow());
      }),
    update: async (command, locator, changes) =>
      typed(await change(command, locator, changes, 'changed')),
    archive: async (command, locator) =>
      void (await change(command, locator, { archived: true }, 'archived')),
  };
}
