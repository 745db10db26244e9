import { parentPort } from 'node:worker_threads';
import { failureOf, type Outcome } from '#shared/contract/failure.ts';
import type { Dpi } from '#shared/contract/labels.ts';
import { conversions } from './pdf-pages.ts';

interface Request {
  name: keyof typeof conversions;
  args: [Uint8Array, Dpi];
}

function answer({ name, args }: Request): Promise<Outcome<unknown>> {
  const convert: (...given: typeof args) => Promise<unknown> = conversions[name];
  return convert(...args).then(
    (value) => ({ ok: true, value }),
    (error: unknown) => ({ ok: false, failure: failureOf(error) }),
  );
}

parentPort?.on('message', (request: Request) => {
  void answer(request).then((outcome) => parentPort?.postMessage(outcome));
});
