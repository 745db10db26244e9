import { once } from 'node:events';
import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { CallFailed, type Outcome } from '#shared/contract/failure.ts';
import type { Download } from '#shared/contract/files.ts';
import { ZPL_TYPE, type Dpi } from '#shared/contract/labels.ts';
import type { conversions } from './pdf-pages.ts';

type Conversions = typeof conversions;

const WORKER = join(import.meta.dirname, `pdf-worker${extname(import.meta.filename)}`);

/** In a thread of its own, since every scan passes through this one. */
export async function convertPdf<Name extends keyof Conversions>(
  name: Name,
  args: Parameters<Conversions[Name]>,
  signal: AbortSignal,
): Promise<Awaited<ReturnType<Conversions[Name]>>> {
  const worker = new Worker(WORKER, { workerData: { name, args } });
  const [outcome] = (await once(worker, 'message', { signal }).finally(
    () => void worker.terminate(),
  )) as [Outcome<Awaited<ReturnType<Conversions[Name]>>>];
  if (!outcome.ok) throw new CallFailed(outcome.failure);
  return outcome.value;
}

export async function asZpl(file: Download, dpi: Dpi, signal: AbortSignal): Promise<Uint8Array> {
  return file.type.startsWith(ZPL_TYPE) ? file.bytes : convertPdf('zpl', [file.bytes, dpi], signal);
}
