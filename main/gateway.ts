import type { Readable } from 'node:stream';
import axios from 'axios';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { CallFailed, DEFAULT_FAILURE } from '#shared/contract/failure.ts';
import { download } from '#shared/contract/files.ts';
import {
  API_VERSION,
  APP_VERSION,
  IDEMPOTENCY_HEADER,
  REQUEST_TIMEOUT_MS,
  type SessionHeaders,
} from '#shared/contract/protocol.ts';
import type { ExportFormat } from '#shared/contract/paging.ts';
import { replyIn, requestFor } from '#shared/contract/wire.ts';

export interface CallOptions {
  session?: SessionHeaders;
  idempotencyKey?: string;
  /** Asks a list for a file in place of a page. The reply is then a `Download`. */
  format?: ExportFormat;
  signal?: AbortSignal;
}

export interface Answered<E extends Endpoint> {
  reply: ReplyOf<E>;
  headers: Record<string, unknown>;
}

function headersFor(session: SessionHeaders | undefined): Record<string, string | number> {
  return {
    app: 'ADMIN',
    'api-version': API_VERSION,
    'app-version': APP_VERSION,
    'timezone-offset': -new Date().getTimezoneOffset(),
    ...session,
  };
}

/** The session goes to the server and nowhere else. */
const DIRECT = { maxRedirects: 0, proxy: false, validateStatus: null } as const;

/** For a reply that never ends. Throws `CallFailed` if it is refused. */
export async function openStream(
  baseURL: string,
  url: string,
  session: SessionHeaders,
  signal: AbortSignal,
): Promise<Readable> {
  const { status, data } = await axios.get<Readable>(url, {
    ...DIRECT,
    baseURL,
    headers: headersFor(session),
    signal,
    responseType: 'stream',
  });
  if (status === 200) return data;
  data.destroy();
  throw new CallFailed({ status, code: 'failed', message: DEFAULT_FAILURE });
}

/** Throws `CallFailed`. */
export async function send<E extends Endpoint>(
  baseURL: string,
  endpoint: E,
  input: InputOf<E>,
  { session, idempotencyKey, format, signal }: CallOptions = {},
): Promise<Answered<E>> {
  const request = requestFor(endpoint, input);
  const response = await axios
    .request<Buffer>({
      ...request,
      params: { format, ...request.params },
      baseURL,
      headers: {
        ...headersFor(session),
        ...(idempotencyKey && { [IDEMPOTENCY_HEADER]: idempotencyKey }),
      },
      signal,
      timeout: REQUEST_TIMEOUT_MS,
      responseType: 'arraybuffer',
      ...DIRECT,
    })
    .catch((error: unknown) => {
      if (signal?.aborted)
        throw new CallFailed({ code: 'cancelled', message: 'This was cancelled.' });
      // Only the message: axios's error holds the request, with its tokens.
      console.error(
        `${endpoint.route} had no answer: ${error instanceof Error ? error.message : ''}`,
      );
      throw new CallFailed({ code: 'no_answer', message: DEFAULT_FAILURE });
    });
  const isFile = endpoint.reply === download || format !== undefined;
  const { status, statusText, headers, data: bytes } = response;
  const header = (name: string): string => String(headers[name] ?? '');
  return { reply: replyIn({ status, statusText, header, bytes }, isFile) as ReplyOf<E>, headers };
}
