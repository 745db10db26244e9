import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { SQLITE_FILE, type DatabaseLocation } from '#server/db/open.ts';

export const RELEASES_FOLDER = fileURLToPath(new URL('../releases', import.meta.url));
export const FIXTURE_FILES = { sqlite: 'sqlite.db.gz', postgres: 'postgres.sql.gz' };

/** Each is named after its last migration. */
export function releases() {
  return readdirSync(RELEASES_FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
}

export function manifestOf(release: string) {
  return JSON.parse(readFileSync(join(RELEASES_FOLDER, release, 'release.json'), 'utf8'));
}

/** A digest of each migration's statements, whatever their layout. */
export function digestsOf(migrations: object, schemaWords: object) {
  return Object.fromEntries(
    Object.entries(migrations).map(([name, migration]) => [
      name,
      hash('sha256', migration(schemaWords).join(';').replace(/\s+/g, ' ')).slice(0, 16),
    ]),
  );
}

/** Fills an empty location with the release's data, not yet upgraded. */
export function unpackRelease(release: string, location: DatabaseLocation) {
  const read = (file: string) => gunzipSync(readFileSync(join(RELEASES_FOLDER, release, file)));
  if ('folder' in location)
    return writeFileSync(join(location.folder, SQLITE_FILE), read(FIXTURE_FILES.sqlite));
  execFileSync(
    'psql',
    ['--no-psqlrc', '--single-transaction', '--set=ON_ERROR_STOP=1', '--file=-', location.url],
    {
      input: read(FIXTURE_FILES.postgres),
    },
  );
}
