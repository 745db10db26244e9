import { setTimeout } from 'node:timers/promises';
import { api } from '#shared/api/index.ts';
import type { Endpoint, InputOf } from '#shared/contract/endpoint.ts';
import { CallFailed } from '#shared/contract/failure.ts';
import { SESSION_HEADERS, type SessionHeaders } from '#shared/contract/protocol.ts';
import { send } from '../../main/gateway.ts';
import { ADMIN } from './cli.ts';

export type Caller = ReturnType<typeof caller>;

/** Calls a server over HTTP, through the app's own gateway. */
export function caller(url: () => string, session?: SessionHeaders) {
  const call = async <E extends Endpoint>(
    endpoint: E,
    input: InputOf<E>,
    idempotencyKey?: string,
  ) => (await send(url(), endpoint, input, { session, idempotencyKey })).reply;

  /** Sends exactly this, without the gateway's own check of the input. */
  async function raw(method: string, path: string, body?: unknown, headers: object = {}) {
    const isForm = body instanceof FormData;
    const response = await fetch(`${url()}/api/v1/${path}`, {
      method,
      headers: { ...(!isForm && { 'content-type': 'application/json' }), ...session, ...headers },
      ...(body !== undefined && {
        body: isForm || typeof body === 'string' ? body : JSON.stringify(body),
      }),
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  /** A list's export, as a file that can be uploaded. */
  async function exported(endpoint: Endpoint, input: object, format: 'csv' | 'xlsx' = 'csv') {
    return (await send(url(), endpoint, input, { session, format })).reply;
  }

  /** Gives the check's report and, if the file passed it, the import's result. */
  async function upload(endpoint: Endpoint, input: object, file: string | object) {
    const { report, job_uid } = await call(endpoint, {
      ...input,
      file: typeof file === 'string' ? csv(file) : file,
    });
    return { report, result: job_uid && (await finished(job_uid)).result };
  }

  async function finished(job_uid: string) {
    for (;;) {
      const job = await call(api.platform.jobStatus, { job_uid });
      if (job.status === 'completed' || job.status === 'failed') return job;
      await setTimeout(10);
    }
  }

  return Object.assign(call, { session, raw, exported, upload, finished });
}

export async function signedIn(url: () => string, credentials = ADMIN) {
  const { headers } = await send(url(), api.auth.signIn, credentials);
  return caller(
    url,
    Object.fromEntries(SESSION_HEADERS.map((name) => [name, headers[name]])) as SessionHeaders,
  );
}

/** The failure of a call that should fail. */
export async function refusal(call: Promise<unknown>) {
  const outcome = await call.catch((error) => error);
  if (outcome instanceof CallFailed) return outcome.failure;
  throw new Error(`Expected a refusal, but got ${JSON.stringify(outcome)}`);
}

export function csv(contents: string | Uint8Array, name = 'upload.csv') {
  return { name, bytes: typeof contents === 'string' ? Buffer.from(contents) : contents };
}
