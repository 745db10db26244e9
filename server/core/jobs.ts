import { randomUUID } from 'node:crypto';
import type { Db, Stored } from '../db/tables/index.ts';
import type { Command } from './command.ts';
import type { Secrets } from './secrets.ts';
import type { TaskRunner } from './tasks.ts';

export interface Progress<Result> {
  done: number;
  total: number;
  result: Result;
}

export interface RunningJob<Payload, Result> {
  payload: Payload;
  file: string | null;
  /** What earlier runs committed, or undefined if the job is starting. */
  resumed: Progress<Result> | undefined;
  db: Db;
  tasks: TaskRunner;
  secrets: Secrets;
  /** Commits a short piece of work together with its progress, so that it happens exactly once. */
  step(work: (command: Command) => Promise<Progress<Result>>): Promise<Progress<Result>>;
}

/** Long work that survives a restart. List it in `server/features/index.ts`. */
export interface JobKind<Payload extends object = object, Result extends object = object> {
  name: string;
  run(job: RunningJob<Payload, Result>): Promise<void>;
}

/** Gives the job's uid. The job starts once the command has committed. */
export async function enqueue<Payload extends object, Result extends object>(
  { trx, userId, now }: Command,
  kind: JobKind<Payload, Result>,
  job: Pick<Stored<'jobs'>, 'total' | 'file_sha256'> & { payload: NoInfer<Payload> },
): Promise<string> {
  const uid = randomUUID();
  await trx
    .insertInto('jobs')
    .values({
      ...job,
      uid,
      kind: kind.name,
      status: 'queued',
      admin_user_id: userId,
      created_at: now.toISOString(),
    })
    .execute();
  return uid;
}
