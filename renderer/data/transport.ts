import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import type { ExportFormat } from '#shared/contract/paging.ts';
import { ask } from './desktop.ts';

/** The only way that screens reach the server. Another kind of client replaces this file. */
export async function call<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  idempotencyKey?: string,
): Promise<ReplyOf<E>> {
  return (await ask('api:call', { route: endpoint.route, input, idempotencyKey })) as ReplyOf<E>;
}

/** Downloads a file to where the user chooses. Gives its name, or null if they cancel. */
export function save<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  format?: ExportFormat,
): Promise<string | null> {
  return ask('api:save', { route: endpoint.route, input, format });
}

/** Downloads a file for each input to one folder. Gives its name, or null if the user cancels. */
export function saveAll<E extends Endpoint>(
  endpoint: E,
  inputs: InputOf<E>[],
): Promise<string | null> {
  return ask('api:save-all', { route: endpoint.route, inputs });
}

/** Like `call`, and hangs up when `signal` aborts, so that the server can stop. */
export async function callUntil<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  signal: AbortSignal,
): Promise<ReplyOf<E>> {
  const callId = crypto.randomUUID();
  signal.addEventListener('abort', () => void ask('api:cancel', { callId }));
  return (await ask('api:call', { route: endpoint.route, input, callId })) as ReplyOf<E>;
}
