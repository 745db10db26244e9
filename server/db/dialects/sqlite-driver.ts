import type BetterSqlite from 'better-sqlite3';
import { CompiledQuery, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import type { DatabaseConnection, Dialect, Driver, QueryResult, SelectModifierNode } from 'kysely';
import { LRUCache } from 'lru-cache';
import { asJsonIfStructured } from './dialect.ts';

const CACHED_STATEMENTS = 400;

interface Prepared {
  statement: BetterSqlite.Statement;
  booleans: string[];
  json: string[];
}

class Compiler extends SqliteQueryCompiler {
  protected override addParameter(value: unknown): void {
    // A plain number would be bound as REAL.
    const isInteger = typeof value === 'boolean' || Number.isInteger(value);
    super.addParameter(isInteger ? BigInt(value as number) : asJsonIfStructured(value));
  }

  /**
   * The plus hides the value from the planner. SQLite plans a statement again on every run if it has
   * looked at a bound value, as it does for a limit and beside a partial index, and that takes up to ten
   * times as long as running it. So a query that needs a partial index spells its condition in literals.
   */
  protected override getCurrentParameterPlaceholder(): string {
    return '+?';
  }

  /** Drops row locks: a SQLite writer already has the whole database to itself. */
  protected override visitSelectModifier(node: SelectModifierNode): void {
    if (node.modifier === 'Distinct') super.visitSelectModifier(node);
  }
}

function prepare(handle: BetterSqlite.Database, sql: string): Prepared {
  const statement = handle.prepare(sql);
  const columns = statement.reader ? statement.columns() : [];
  const declaredAs = (type: string): string[] =>
    columns.filter((column) => column.type === type).map(({ name }) => name);
  return { statement, booleans: declaredAs('boolean'), json: declaredAs('json') };
}

function connectionTo(handle: BetterSqlite.Database): DatabaseConnection {
  const statements = new LRUCache<string, Prepared>({
    max: CACHED_STATEMENTS,
    memoMethod: (sql) => prepare(handle, sql),
  });
  return {
    async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
      const { statement, booleans, json } = statements.memo(sql);
      if (!statement.reader) {
        return { rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) };
      }
      const rows = statement.all(parameters) as Record<string, unknown>[];
      for (const row of rows) {
        for (const name of booleans) if (row[name] !== null) row[name] = row[name] === 1;
        for (const name of json) if (row[name] !== null) row[name] = JSON.parse(String(row[name]));
      }
      return { rows: rows as Row[] };
    },
    streamQuery(): never {
      throw new Error('Read large results in pages: a stream would hold the only connection.');
    },
  };
}

/**
 * Kysely's own driver always starts with a plain BEGIN, which fails with SQLITE_BUSY_SNAPSHOT
 * beside another writer. It also prepares every statement afresh and knows no booleans or JSON.
 */
export function sqliteDialect(
  handle: BetterSqlite.Database,
  begin: 'begin immediate' | 'begin',
): Dialect {
  const connection = connectionTo(handle);
  const run = async (sql: string): Promise<void> => {
    await connection.executeQuery(CompiledQuery.raw(sql));
  };
  const driver: Driver = {
    init: async () => {},
    acquireConnection: async () => connection,
    releaseConnection: async () => {},
    beginTransaction: () => run(begin),
    commitTransaction: () => run('commit'),
    // SQLite rolls back by itself after some errors, such as a full disk.
    rollbackTransaction: async () => (handle.inTransaction ? run('rollback') : undefined),
    destroy: async () => {},
  };
  return {
    createDriver: () => driver,
    createQueryCompiler: () => new Compiler(),
    createAdapter: () => new SqliteAdapter(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
