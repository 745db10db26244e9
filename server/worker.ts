// The entry of the worker thread that `core/tasks.ts` starts.
import { parentPort, workerData } from 'node:worker_threads';
import { traitsOf } from './core/faults.ts';
import { conflict, refusalIn } from './core/refusal.ts';
import type { TaskAnswer, TaskRequest } from './core/tasks.ts';
import { connect, type DatabaseLocation } from './db/open.ts';
import { tasks } from './features/index.ts';

const database = await connect(workerData as DatabaseLocation);

async function answer({ id, name, input, cancelled }: TaskRequest): Promise<TaskAnswer> {
  function checkpoint(): void {
    if (Atomics.load(cancelled, 0) === 1) throw conflict('cancelled', 'This was cancelled.');
  }

  try {
    const task = tasks.find((each) => each.name === name);
    if (!task) throw new Error(`Unknown task: ${name}`);
    return { id, output: await task.run(input as never, database, checkpoint) };
  } catch (error) {
    const refusal = refusalIn(error);
    if (!refusal) return { id, error, traits: traitsOf(error) };
    const { status, code, message, details } = refusal;
    return { id, refusal: { status, code, message, details } };
  }
}

parentPort?.on('message', (request: TaskRequest) => {
  void answer(request).then((result) => parentPort?.postMessage(result));
});
