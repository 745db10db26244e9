import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Database } from '../db/dialects/dialect.ts';
import type { DatabaseLocation } from '../db/open.ts';
import { log } from './log.ts';
import { Refusal, tooLarge } from './refusal.ts';

/** Work too heavy for the thread that answers scans. List it in `server/features/index.ts`. */
export interface Task<Input = never, Output = unknown> {
  name: string;
  /** `checkpoint` throws once nobody wants the answer any more. */
  run(input: Input, database: Database, checkpoint: () => void): Promise<Output>;
}

/** Runs a task in the calling thread. */
export function inPlace(
  database: Database,
  checkpoint: () => void = () => {},
): Pick<TaskRunner, 'run'> {
  return { run: (task, input) => task.run(input, database, checkpoint) };
}

export interface TaskRequest {
  id: number;
  name: string;
  input: unknown;
  /** Shared memory, because a busy thread reads no messages. It is set to 1 to cancel. */
  cancelled: Int32Array;
}

export type TaskAnswer = { id: number } & (
  | { output: unknown }
  | { refusal: Pick<Refusal, 'status' | 'code' | 'message' | 'details'> }
  // An error loses its own fields on the way between threads.
  | { error: unknown; traits: object }
);

export interface TaskRunner {
  run<Input, Output>(
    task: Task<Input, Output>,
    input: NoInfer<Input>,
    signal?: AbortSignal,
  ): Promise<Output>;
  /** For an input so small that its task is done in less time than the worker takes to start. */
  here: Pick<TaskRunner, 'run'>;
  close(): Promise<void>;
}

const IDLE_MS = 30_000;
const HEAP_LIMIT_MB = 2048;
/** Left to itself, V8 sets aside far more than this for new objects, and keeps it. */
const YOUNG_HEAP_MB = 12;

function workerEntry(): URL {
  // The bundle is one flat folder of .js files. The sources are .ts, with the entry one level up.
  const isBundled = extname(import.meta.url) === '.js';
  return new URL(isBundled ? 'worker.js' : '../worker.ts', import.meta.url);
}

function outOfMemory(): Refusal {
  log('error', 'The worker thread ran out of memory');
  return tooLarge('The server ran out of memory. Try again, and split a large file into several.');
}

/** One worker thread, started on first use and stopped when idle to give its memory back. */
export function taskRunner(location: DatabaseLocation, database: Database): TaskRunner {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let worker: Worker | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  let lastId = 0;

  async function close(): Promise<void> {
    clearTimeout(idleTimer);
    const stopping = worker;
    abandon(new Error('The server is stopping.'));
    await stopping?.terminate();
  }

  function abandon(error: unknown): void {
    worker = undefined;
    for (const { reject } of waiting.values()) reject(error);
    waiting.clear();
  }

  function settle(answer: TaskAnswer): void {
    const caller = waiting.get(answer.id);
    waiting.delete(answer.id);
    if (waiting.size === 0) idleTimer = setTimeout(() => void close(), IDLE_MS).unref();
    if ('output' in answer) caller?.resolve(answer.output);
    else if ('error' in answer) caller?.reject(Object.assign(Object(answer.error), answer.traits));
    else {
      const { status, code, message, details } = answer.refusal;
      caller?.reject(new Refusal(status, code, message, details));
    }
  }

  function start(): Worker {
    const resourceLimits = {
      maxOldGenerationSizeMb: HEAP_LIMIT_MB,
      maxYoungGenerationSizeMb: YOUNG_HEAP_MB,
    };
    return new Worker(workerEntry(), { workerData: location, resourceLimits })
      .on('message', settle)
      .on('error', (error: NodeJS.ErrnoException) =>
        abandon(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory() : error),
      );
  }

  return {
    close,
    here: inPlace(database),
    run<Input, Output>(
      { name }: Task<Input, Output>,
      input: Input,
      signal?: AbortSignal,
    ): Promise<Output> {
      clearTimeout(idleTimer);
      worker ??= start();
      const caller = Promise.withResolvers<unknown>();
      lastId += 1;
      waiting.set(lastId, caller);
      const cancelled = new Int32Array(new SharedArrayBuffer(4));
      signal?.addEventListener('abort', () => Atomics.store(cancelled, 0, 1));
      worker.postMessage({ id: lastId, name, input, cancelled } satisfies TaskRequest);
      return caller.promise as Promise<Output>;
    },
  };
}
