import axios, { type AxiosRequestConfig, type AxiosResponse } from 'axios';
import {
  hasBody,
  methodOf,
  PATH_PARAMETER,
  pathOf,
  pathParametersOf,
} from '#shared/contract/endpoint.ts';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import {
  CallFailed,
  DEFAULT_FAILURE,
  describeFieldErrors,
  failureBody,
  fieldErrorsOf,
} from '#shared/contract/failure.ts';
import { download, uploadedFile } from '#shared/contract/files.ts';
import {
  API_VERSION,
  APP_VERSION,
  IDEMPOTENCY_HEADER,
  REQUEST_TIMEOUT_MS,
  type SessionHeaders,
} from '#shared/contract/protocol.ts';
import type { z } from 'zod';
import type { ExportFormat } from '#shared/contract/paging.ts';

type Fields = Record<string, unknown>;
type Response = AxiosResponse<Buffer>;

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

export function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const errors = fieldErrorsOf(error);
  throw new CallFailed({
    status: 422,
    code: 'invalid',
    message: describeFieldErrors(errors),
    errors,
  });
}

function formData(fields: Fields, fileField: string): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (name !== fileField) form.append(name, String(value ?? ''));
  }
  const { name, bytes } = uploadedFile.parse(fields[fileField]);
  form.append(fileField, new Blob([bytes as Uint8Array<ArrayBuffer>]), name);
  return form;
}

function requestFor(endpoint: Endpoint, input: Fields): AxiosRequestConfig {
  parsed(endpoint.input, input);
  const inPath = pathParametersOf(endpoint);
  const rest = Object.fromEntries(
    Object.entries(input).filter(
      ([name, value]) =>
        name in endpoint.input.shape && !inPath.includes(name) && value !== undefined,
    ),
  );
  const url = pathOf(endpoint).replace(PATH_PARAMETER, (_match, name: string) =>
    encodeURIComponent(String(input[name])),
  );
  const method = methodOf(endpoint);
  if (!hasBody(endpoint)) return { url, method, params: rest };
  if (endpoint.upload) return { url, method, data: formData(rest, endpoint.upload.field) };
  return { url, method, data: endpoint.envelope ? { [endpoint.envelope]: rest } : rest };
}

function jsonOf({ data, headers }: Response): Fields | undefined {
  const isJson = String(headers['content-type']).startsWith('application/json');
  return isJson ? (JSON.parse(data.toString()) as Fields) : undefined;
}

/** A proxy or another server may answer in a shape of its own, so there are several places to look. */
function failureOf(response: Response): CallFailed {
  const { status, statusText, data } = response;
  const body = jsonOf(response);
  const raw = status < 300 ? statusText : data.toString().trim().slice(0, 300);
  const message = [body?.error_message, body?.error, raw].find(
    (each) => typeof each === 'string' && each !== '',
  );
  return new CallFailed({
    status,
    code: typeof body?.code === 'string' ? body.code : 'failed',
    message: String(message ?? DEFAULT_FAILURE),
    errors: failureBody.shape.errors.safeParse(body?.errors).data ?? {},
  });
}

function replyOf(response: Response, isFile: boolean): unknown {
  if (response.status >= 300) throw failureOf(response);
  if (isFile) {
    const [, name = 'download'] =
      /filename\*=UTF-8''(.+)$/.exec(String(response.headers['content-disposition'])) ?? [];
    return {
      name: decodeURIComponent(name),
      type: String(response.headers['content-type']),
      bytes: response.data,
    };
  }
  const body = jsonOf(response);
  if (body?.success !== true) throw failureOf(response);
  return body;
}

/** The one place where the app speaks HTTP. Throws `CallFailed`. */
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
      params: { format, ...(request.params as Fields) },
      baseURL,
      headers: {
        app: 'ADMIN',
        'api-version': API_VERSION,
        'app-version': APP_VERSION,
        'timezone-offset': -new Date().getTimezoneOffset(),
        ...(idempotencyKey && { [IDEMPOTENCY_HEADER]: idempotencyKey }),
        ...session,
      },
      signal,
      timeout: REQUEST_TIMEOUT_MS,
      responseType: 'arraybuffer',
      validateStatus: null,
      // The session goes to the server and nowhere else.
      maxRedirects: 0,
      proxy: false,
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
  return { reply: replyOf(response, isFile) as ReplyOf<E>, headers: response.headers };
}
