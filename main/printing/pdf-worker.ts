import { parentPort, workerData } from 'node:worker_threads';
import { failureOf, type Outcome } from '#shared/contract/failure.ts';
import type { Dpi } from '#shared/contract/labels.ts';
import { conversions } from './pdf-pages.ts';

const { name, args } = workerData as { name: keyof typeof conversions; args: [Uint8Array, Dpi] };
const convert: (...given: typeof args) => Promise<unknown> = conversions[name];

const outcome: Outcome<unknown> = await convert(...args).then(
  (value) => ({ ok: true, value }),
  (error: unknown) => ({ ok: false, failure: failureOf(error) }),
);
parentPort?.postMessage(outcome);
