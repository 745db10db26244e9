import type { api } from '#shared/api/index.ts';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import type { ExportFormat } from '#shared/contract/paging.ts';

export interface CallOptions {
  idempotencyKey?: string;
  signal?: AbortSignal;
}

/** How screens reach the server: through main in the app, and by `fetch` in the portal. Throws `CallFailed`. */
export interface Transport {
  call(endpoint: Endpoint, input: Record<string, unknown>, options: CallOptions): Promise<unknown>;
  /** Gives the saved file's name, or null if the user cancels. */
  save(
    endpoint: Endpoint,
    input: Record<string, unknown>,
    format?: ExportFormat,
  ): Promise<string | null>;
  /** Where this kind of session follows its own jobs. */
  jobStatus: typeof api.platform.jobStatus;
}

let chosen: Transport | undefined;

export function connectBy(given: Transport): void {
  chosen = given;
}

export function transport(): Transport {
  if (!chosen) throw new Error('No transport has been chosen.');
  return chosen;
}

export async function call<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  idempotencyKey?: string,
): Promise<ReplyOf<E>> {
  return (await transport().call(endpoint, input, { idempotencyKey })) as ReplyOf<E>;
}

/** Like `call`, and hangs up when `signal` aborts, so that the server can stop. */
export async function callUntil<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  signal: AbortSignal,
): Promise<ReplyOf<E>> {
  return (await transport().call(endpoint, input, { signal })) as ReplyOf<E>;
}
