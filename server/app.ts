import { MINUTE_MS } from './core/command.ts';
import { deleteExpired } from './core/housekeeping.ts';
import { JobRunner } from './core/job-runner.ts';
import { withNews } from './core/news.ts';
import { secretsUnder } from './core/secrets.ts';
import { taskRunner } from './core/tasks.ts';
import type { Database } from './db/dialects/dialect.ts';
import { migrate } from './db/migrate.ts';
import { connect, type DatabaseLocation } from './db/open.ts';
import {
  application,
  errands,
  finishDrafts,
  jobKinds,
  lookForTrouble,
  reallocateExpired,
} from './features/index.ts';
import type { ServerSettings } from './http/handler.ts';
import { createListener, type Certificate } from './http/listener.ts';
import { Courier } from './outside/courier.ts';
import { openGate } from './outside/gate.ts';

const HOUSEKEEPING_MS = 10 * MINUTE_MS;
const LOOKOUT_MS = MINUTE_MS;

export interface ServerOptions extends ServerSettings {
  location: DatabaseLocation;
  host?: string;
  /** Zero takes any free port. */
  port: number;
  tls?: Certificate;
  /** Encrypts stored credentials. Without one they last until the server stops. */
  secretKey?: Uint8Array;
  clock?: () => Date;
}

export interface RunningServer {
  url: string;
  database: Database;
  /** Resolves once no outgoing call is due. */
  drainOutbox(): Promise<void>;
  close(): Promise<void>;
}

export async function openMigrated(location: DatabaseLocation): Promise<Database> {
  const database = await connect(location);
  await migrate(database).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  return database;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const {
    location,
    host = '127.0.0.1',
    port,
    tls,
    secretKey,
    clock = () => new Date(),
    ...settings
  } = options;
  const { database, news } = withNews(await openMigrated(location));
  const tasks = taskRunner(location);
  const secrets = secretsUnder(secretKey);
  const jobs = new JobRunner(jobKinds, { database, tasks, secrets, clock });
  const stopping = new AbortController();
  const gate = openGate(settings.allowsPrivateNetwork ?? false, stopping.signal);
  const services = { database, tasks, jobs, secrets, gate, news, settings, clock };
  const listener = await createListener(application, services, tls);
  const courier = new Courier(errands, services);
  const keepHouse = (): Promise<void> =>
    reallocateExpired(database, clock())
      .then(() => finishDrafts(database, clock()))
      .then(() => database.write((trx) => deleteExpired(trx, clock())))
      .catch(console.error);
  let lastRound = keepHouse();
  const housekeeping = setInterval(() => (lastRound = keepHouse()), HOUSEKEEPING_MS).unref();

  const look = (): Promise<void> => lookForTrouble(database, clock()).catch(console.error);
  let lastLook = Promise.resolve();
  const lookout = setInterval(() => (lastLook = lastLook.then(look)), LOOKOUT_MS).unref();

  async function close(): Promise<void> {
    clearInterval(housekeeping);
    clearInterval(lookout);
    stopping.abort();
    await listener.close();
    await Promise.all([courier.stop(), jobs.stop(), tasks.close(), lastRound, lastLook]);
    await database.close();
  }

  const url = await listener.listen({ host, port }).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  jobs.wake();
  return { url, database, drainOutbox: () => courier.drain(), close };
}
