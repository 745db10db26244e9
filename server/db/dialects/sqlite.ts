import { mkdirSync } from 'node:fs';
import { chmod, copyFile, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import BetterSqlite from 'better-sqlite3';
import { Kysely, sql, type RawBuilder } from 'kysely';
import type { Tables } from '../tables/index.ts';
import type { Database, SchemaWords, TextSearch } from './dialect.ts';
import { sqliteDialect } from './sqlite-driver.ts';

const BUSY_TIMEOUT_MS = 10_000;

const schemaWords: SchemaWords = {
  // Without autoincrement a deleted row's id, and so its history, could pass to a new row.
  id: 'integer primary key autoincrement',
  bytes: 'blob',
  key: 'text',
  searchIndex(table) {
    const index = `${table}_search`;
    const add = `insert into ${index} (rowid, text, owner) values (new.id, new.search_key, '<' || new.organisation_id || '>');`;
    const remove = `delete from ${index} where rowid = old.id;`;
    return [
      `create virtual table ${index} using fts5 (text, owner, content = '', contentless_delete = 1, tokenize = 'trigram case_sensitive 1')`,
      `create trigger ${index}_insert after insert on ${table} begin ${add} end`,
      `create trigger ${index}_update after update of search_key on ${table} begin ${remove} ${add} end`,
      `create trigger ${index}_delete after delete on ${table} begin ${remove} end`,
    ];
  },
  appendOnly: (table) =>
    ['update', 'delete'].map(
      (event) => `create trigger ${table}_no_${event} before ${event} on ${table}
        begin select raise(abort, '${table} is append-only'); end`,
    ),
};

function queryFor({ words, organisationId }: TextSearch): string {
  // Quoted, or the search would read "AB-123" as its own syntax.
  const terms = words.map((word) => `text : "${word.replaceAll('"', '""')}"`);
  return [...terms, ...(organisationId ? [`owner : "<${organisationId}>"`] : [])].join(' AND ');
}

function rowsMatching<Table extends keyof Tables>(
  table: Table,
  words: string[],
): RawBuilder<Tables[Table]> {
  const [rows, index] = [sql.table(table), sql.table(`${table}_search`)];
  // A cross join makes SQLite start from the search index.
  return sql`(select ${rows}.* from ${index} cross join ${rows} on id = ${index}.rowid
    where ${index} match ${queryFor({ words })})`;
}

function matching(table: string, search: TextSearch): RawBuilder<number> {
  const { first } = search;
  const query = queryFor(search);
  const index = sql.table(`${table}_search`);
  if (!first) return sql<number>`(select rowid from ${index} where ${index} match ${query})`;
  const order = first.isNewest ? sql`order by ${index}.rowid desc` : sql``;
  return sql<number>`(select id from ${index} cross join ${sql.table(table)} on id = ${index}.rowid
    where ${index} match ${query} and ${first.where} ${order} limit ${first.limit})`;
}

async function withBackup<Result>(
  file: string,
  work: (backup: BetterSqlite.Database) => Promise<Result>,
): Promise<Result> {
  const backup = new BetterSqlite(file, { readonly: true, fileMustExist: true });
  try {
    return await work(backup);
  } finally {
    backup.close();
  }
}

async function migrationsOf(backup: BetterSqlite.Database): Promise<string[]> {
  const verdict = backup.pragma('integrity_check', { simple: true });
  if (verdict !== 'ok') throw new Error(String(verdict));
  return backup.prepare<[], string>('select name from migrations').pluck().all();
}

async function restore(file: string, source: string, statements: readonly string[]): Promise<void> {
  const staging = `${file}.restoring`;
  await copyFile(source, staging);
  await chmod(staging, 0o600);
  const staged = new BetterSqlite(staging);
  try {
    for (const statement of statements) staged.exec(statement);
    // Goes through SQLite's own locks, unlike copying over the file.
    await staged.backup(file);
  } finally {
    staged.close();
    await rm(staging);
  }
}

export function openSqlite(file: string): Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const writing = new BetterSqlite(file, { timeout: BUSY_TIMEOUT_MS });
  writing.pragma('journal_mode = WAL');
  writing.pragma('synchronous = FULL');
  writing.pragma('foreign_keys = ON');
  const reading = new BetterSqlite(file, { timeout: BUSY_TIMEOUT_MS, readonly: true });
  const writer = new Kysely<Tables>({ dialect: sqliteDialect(writing, 'begin immediate') });
  const reader = new Kysely<Tables>({ dialect: sqliteDialect(reading, 'begin') });
  return {
    reader,
    matching,
    rowsMatching,
    // Its planner chooses by the indexes alone.
    refreshStatistics: async () => {},
    schemaWords,
    write: (work) => writer.transaction().execute(work),
    snapshot: (work) => reader.transaction().execute(work),
    lockSchema: async () => {},
    backUp: async (target) => void reading.prepare('vacuum into ?').run(target),
    migrationsIn: (source) => withBackup(source, migrationsOf),
    restore: (source, statements) => restore(file, source, statements),
    joinPeers: async () => ({ tell() {}, async leave() {} }),
    countPeers: async () => 0,
    async close() {
      reading.close();
      writing.close();
    },
  };
}
