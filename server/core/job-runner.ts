import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Updateable } from 'kysely';
import { SERVER_FAULT } from '#shared/contract/failure.ts';
import type { Database } from '../db/dialects/dialect.ts';
import type { Db, Stored, Tables } from '../db/tables/index.ts';
import { later } from './command.ts';
import type { JobKind, RunningJob } from './jobs.ts';
import { logFault, loggedAs } from './log.ts';
import { announce } from './news.ts';
import { refusalIn } from './refusal.ts';
import type { Secrets } from './secrets.ts';
import type { TaskRunner } from './tasks.ts';

/** How long a job waits for a server that died before another takes it over. */
const LEASE_MS = 15_000;
const POLL_MS = 2000;
/**
 * A planner that thinks a client has few rows reads them all for each step, so a long job would take
 * quadratic time. It is told better at this step, and again each time the count doubles.
 */
const FIRST_REFRESH_STEP = 64;

type Job = Stored<'jobs'>;

/** The job is another server's now, or this one is stopping. Either way it carries on later. */
class Interrupted extends Error {}

interface Surroundings {
  database: Database;
  tasks: TaskRunner;
  secrets: Secrets;
  clock(): Date;
}

/** Runs queued jobs one at a time. Several servers may share the queue. */
export class JobRunner {
  readonly #owner = randomUUID();
  readonly #kinds: readonly JobKind[];
  readonly #server: Surroundings;
  readonly #timer = setInterval(() => this.wake(), POLL_MS).unref();
  #draining: Promise<void> | undefined;
  #isWanted = false;
  #isStopping = false;

  constructor(kinds: readonly JobKind[], server: Surroundings) {
    this.#kinds = kinds;
    this.#server = server;
  }

  wake(): void {
    this.#isWanted = true;
    this.#draining ??= this.#drain()
      .catch(loggedAs('Could not run jobs'))
      .finally(() => (this.#draining = undefined));
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    clearInterval(this.#timer);
    await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#isWanted && !this.#isStopping) {
      this.#isWanted = false;
      const job = await this.#claim();
      if (!job) continue;
      await this.#run(job);
      this.#isWanted = true;
    }
  }

  async #claim(): Promise<Job | undefined> {
    const { database, clock } = this.#server;
    const next = (db: Db): Promise<Job | undefined> =>
      db
        .selectFrom('jobs')
        .selectAll()
        .where('status', 'in', ['queued', 'running'])
        .where((eb) =>
          eb.or([
            eb('lease_owner', 'is', null),
            eb('lease_expires_at', '<', clock().toISOString()),
          ]),
        )
        .orderBy('id')
        .limit(1)
        .forUpdate()
        .skipLocked()
        .executeTakeFirst();
    // Looking first keeps an idle server from taking SQLite's write lock on every poll.
    if (!(await next(database.reader))) return undefined;
    return database.write(async (trx) => {
      const job = await next(trx);
      const lease = { lease_owner: this.#owner, lease_expires_at: later(clock(), LEASE_MS) };
      if (job)
        await trx
          .updateTable('jobs')
          .set({ status: 'running', ...lease })
          .where('id', '=', job.id)
          .execute();
      return job;
    });
  }

  /** Renews the lease too. False if the job is no longer this server's. */
  async #save(trx: Db, job: Job, changes: Updateable<Tables['jobs']> = {}): Promise<boolean> {
    const { numUpdatedRows } = await trx
      .updateTable('jobs')
      .set({ lease_expires_at: later(this.#server.clock(), LEASE_MS), ...changes })
      .where('id', '=', job.id)
      .where('lease_owner', '=', this.#owner)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  }

  #running(job: Job): RunningJob<object, object> {
    const { database, tasks, secrets, clock } = this.#server;
    let steps = 0;
    let nextRefresh = FIRST_REFRESH_STEP;
    return {
      payload: job.payload,
      file: job.file_sha256,
      resumed: job.result ? { done: job.done, total: job.total, result: job.result } : undefined,
      db: database.reader,
      tasks,
      secrets,
      step: async (work) => {
        // Lets waiting requests in between steps.
        await setImmediate();
        if (this.#isStopping) throw new Interrupted();
        steps += 1;
        if (steps === nextRefresh) {
          nextRefresh *= 2;
          await database.refreshStatistics();
        }
        return database.write(async (trx) => {
          const author = { userId: job.admin_user_id, clientUserId: job.user_id };
          const progress = await work({ ...author, trx, now: clock() });
          announce(trx, 'everything');
          if (!(await this.#save(trx, job, progress))) throw new Interrupted();
          return progress;
        });
      },
    };
  }

  async #outcomeOf(job: Job): Promise<Updateable<Tables['jobs']>> {
    try {
      const kind = this.#kinds.find(({ name }) => name === job.kind);
      if (!kind) throw new Error(`Unknown kind of job: ${job.kind}`);
      await kind.run(this.#running(job));
      return { status: 'completed', file_sha256: null };
    } catch (error) {
      if (error instanceof Interrupted || this.#isStopping) return {};
      const refusal = refusalIn(error);
      if (!refusal) logFault('A job failed', error, { kind: job.kind, job_uid: job.uid });
      const error_message = refusal?.message ?? SERVER_FAULT;
      return { status: 'failed', error_message, file_sha256: null };
    }
  }

  async #run(job: Job): Promise<void> {
    const { database } = this.#server;
    const renew = (): void =>
      void database
        .write((trx) => this.#save(trx, job))
        .catch(loggedAs('Could not renew the lease of a job'));
    const heartbeat = setInterval(renew, LEASE_MS / 3);
    const outcome = await this.#outcomeOf(job);
    clearInterval(heartbeat);
    await database.write((trx) => this.#save(trx, job, { ...outcome, lease_owner: null }));
  }
}
