import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  Kysely,
  PostgresDialect,
  PostgresQueryCompiler,
  sql,
  type QueryCompiler,
  type RawBuilder,
} from 'kysely';
import { DatabaseError, Pool, TypeOverrides, types } from 'pg';
import { loggedAs } from '../../core/log.ts';
import type { Tables } from '../tables/index.ts';
import {
  asJsonIfStructured,
  likeAnywhere,
  type Database,
  type TextSearch,
  type Trx,
} from './dialect.ts';
import { joinPeers, PEER_NAME } from './postgres-peers.ts';
import { schemaWords } from './postgres-schema.ts';
import { withPreparedStatements } from './postgres-statements.ts';

const STALE_AFTER_ROWS = 1000;
const DEADLOCK = '40P01';
const DEADLOCK_TRIES = 5;
/** Any number will do, so long as every server uses the same one. */
const SCHEMA_LOCK = 7_225_687;

function hasWords(words: readonly string[]): RawBuilder<unknown>[] {
  return words.map((word) => sql`search_key like ${likeAnywhere(word)}`);
}

function ordersMatching(words: string[]): RawBuilder<Tables['bookings']> {
  return sql`(select * from bookings where ${sql.join(hasWords(words), sql` and `)})`;
}

function matching(table: string, { words, organisationId, first }: TextSearch): RawBuilder<number> {
  const conditions = [
    ...hasWords(words),
    ...(organisationId ? [sql`organisation_id = ${organisationId}`] : []),
    ...(first ? [first.where] : []),
  ];
  const order = first?.isNewest ? sql`order by id desc` : sql``;
  return sql<number>`(select id from ${sql.table(table)} where ${sql.join(conditions, sql` and `)} ${order} limit ${first?.limit ?? null})`;
}

class Compiler extends PostgresQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(asJsonIfStructured(value));
  }
}

class Dialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new Compiler();
  }
}

/** Runs one of PostgreSQL's own programs, keeping the password out of the process list. */
async function runTool(program: string, url: string, args: string[]): Promise<void> {
  const address = new URL(url);
  const password = decodeURIComponent(address.password);
  address.password = '';
  await promisify(execFile)(program, [`--dbname=${address}`, ...args], {
    env: { ...process.env, ...(password && { PGPASSWORD: password }) },
  });
}

/** `pg_restore --clean` would leave the tables that were added after the backup. */
const DROP_TABLES = `do $$ declare name text; begin
  for name in select tablename from pg_tables where schemaname = current_schema() loop
    execute format('drop table if exists %I cascade', name);
  end loop;
end $$`;

async function restore(url: string, file: string, statements: readonly string[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'packhouse-'));
  const script = join(folder, 'restore.sql');
  try {
    // Written out whole first: a pipe that broke would look like the end of the data.
    await promisify(execFile)('pg_restore', [
      '--no-owner',
      '--no-privileges',
      '--clean',
      '--if-exists',
      `--file=${script}`,
      '--',
      file,
    ]);
    await runTool('psql', url, [
      '--no-psqlrc',
      '--quiet',
      '--single-transaction',
      '--set=ON_ERROR_STOP=1',
      `--command=${DROP_TABLES}`,
      `--file=${script}`,
      ...['reset search_path', ...statements].map((statement) => `--command=${statement}`),
    ]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function migrationsIn(file: string): Promise<string[]> {
  // Reads every row, which is the only way to find out that all of them can be read.
  await promisify(execFile)('pg_restore', [`--file=${devNull}`, '--', file]);
  const listing = ['--data-only', '--table=migrations', '--file=-', '--', file];
  const { stdout } = await promisify(execFile)('pg_restore', listing);
  const names = stdout.match(/^\d{4}-[\w-]+$/gm);
  if (!names) throw new Error('It lists no migrations.');
  return names;
}

export function openPostgres(url: string): Database {
  // Every stored integer, and every sum of them, is below 2^53.
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  parsers.setTypeParser(types.builtins.NUMERIC, Number);
  const pool = new Pool({ connectionString: url, types: parsers });
  // The pool drops an idle connection that breaks. Unheard, the error would end the process.
  pool.on('error', loggedAs('A PostgreSQL connection was lost'));
  // So would that of one in use, whose query fails and says so.
  pool.on('connect', (client) => client.on('error', () => undefined));
  const db = new Kysely<Tables>({ dialect: new Dialect({ pool: withPreparedStatements(pool) }) });

  async function write<Result>(work: (trx: Trx) => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await db.transaction().execute(work);
      } catch (error) {
        const isDeadlock = error instanceof DatabaseError && error.code === DEADLOCK;
        if (!isDeadlock || tries === DEADLOCK_TRIES) throw error;
      }
    }
  }

  return {
    reader: db,
    matching,
    ordersMatching,
    async refreshStatistics() {
      const { rows } = await sql<{ relname: string }>`select relname from pg_stat_user_tables
    where schemaname = current_schema() and n_mod_since_analyze > ${STALE_AFTER_ROWS}`.execute(db);
      for (const { relname } of rows)
        await sql`analyze (skip_locked) ${sql.table(relname)}`.execute(db);
    },
    schemaWords,
    write,
    snapshot: (work) => db.transaction().setIsolationLevel('repeatable read').execute(work),
    lockSchema: async (trx) =>
      void (await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(trx)),
    backUp: (file) => runTool('pg_dump', url, ['--no-owner', '--format=custom', `--file=${file}`]),
    migrationsIn,
    restore: (file, statements) => restore(url, file, statements),
    joinPeers: (onMessage) => joinPeers(url, onMessage),
    async countPeers() {
      const { rows } = await sql`select 1 from pg_stat_activity
    where datname = current_database() and application_name = ${PEER_NAME}`.execute(db);
      return rows.length;
    },
    close: () => db.destroy(),
  };
}
