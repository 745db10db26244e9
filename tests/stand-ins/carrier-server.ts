import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { LABEL, type PageSize } from '#server/documents/layout.ts';
import { toPdf } from '#server/documents/pdf.ts';
import { httpServer } from '../support/network.ts';

export type Step =
  'rates' | 'prepare' | 'buy' | 'download' | 'cancel' | 'manifest' | 'track' | 'address' | 'offers';

export interface Reply {
  status: number;
  body?: object;
  headers?: Record<string, string>;
}

/** Thrown to end a call with an error. */
export class Rejection extends Error {
  reply: Reply;

  constructor(reply: Reply) {
    super(`Status ${reply.status}`);
    this.reply = reply;
  }
}

interface Call {
  /** What the route's pattern captured. */
  ids: string[];
  query: URLSearchParams;
  body;
}

export interface Route {
  /** Matches "METHOD /path", under the base path. */
  pattern: RegExp;
  step?: Step | ((call: Call) => Step | undefined);
  answer(call: Call): Reply | Promise<Reply>;
}

interface Service {
  basePath: string;
  routes: Route[];
  /** Throws a `Rejection` unless the call may come in. */
  admit(headers: IncomingHttpHeaders): void;
  /** The carrier's own error for a status. */
  errorOf(status: number): Reply;
}

export function basicCredentials({ authorization = '' }: IncomingHttpHeaders) {
  return Buffer.from(authorization.replace(/^Basic /, ''), 'base64').toString();
}

/** Lets through `limit` calls in any `windowMs`. */
export function rateLimit(limit: number, windowMs: number, now: () => Date | number) {
  let times: number[] = [];
  return () => {
    times = times.filter((time) => time > Number(now()) - windowMs);
    return times.length < limit && times.push(Number(now())) > 0;
  };
}

export async function pdfOf(lines: string[], barcode: string, size: PageSize = LABEL) {
  const { bytes } = await toPdf('Stand-in', size, [
    [
      { kind: 'barcode', x: 4, y: 8, width: 92, height: 25, value: barcode },
      ...[barcode, ...lines].map((line, index) => ({
        kind: 'text' as const,
        x: 6,
        y: 42 + index * 6,
        size: 4,
        bold: index === 0,
        text: line,
      })),
    ],
  ]);
  return Buffer.from(bytes);
}

/** What both carriers' stand-ins share: routing, a host for files, and ways to go wrong. */
export async function carrierServer({ basePath, routes, admit, errorOf }: Service) {
  const calls: string[] = [];
  const files: Buffer[] = [];
  const losses = new Set<Step>();
  const failures = new Map<Step, number>();
  const stalls = new Map<Step, Promise<void>>();

  const download: Route = {
    pattern: /^GET \/files\/(\d+)$/,
    step: 'download',
    answer: ({ ids: [id] }) => (files[id] ? { status: 200, body: files[id] } : { status: 404 }),
  };

  async function replyTo(route: Route | undefined, call: Call, headers, step?: Step) {
    try {
      if (route !== download) admit(headers);
      // Files are on another party's host, which must never be sent the account's secrets.
      else if (headers.authorization) return { status: 400 };
      const failure = failures.get(step);
      if (failures.delete(step)) return errorOf(failure);
      return route ? await route.answer(call) : errorOf(404);
    } catch (error) {
      if (error instanceof Rejection) return error.reply;
      throw error;
    }
  }

  const { url, close } = await httpServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, url);
    const isApi = pathname.startsWith(`${basePath}/`);
    const line = `${request.method} ${isApi ? pathname.slice(basePath.length) : pathname}`;
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    calls.push(line);

    const route = (isApi ? routes : [download]).find(({ pattern }) => pattern.test(line));
    const ids = route?.pattern.exec(line).slice(1).map(decodeURIComponent) ?? [];
    const call = { ids, query, body: JSON.parse(sent || '{}') };
    const step = typeof route?.step === 'function' ? route.step(call) : route?.step;
    const { status, body, headers }: Reply = await replyTo(route, call, request.headers, step);
    await stalls.get(step);
    if (losses.delete(step)) response.destroy();
    else if (!body || Buffer.isBuffer(body)) response.writeHead(status, headers).end(body);
    else {
      response
        .writeHead(status, { 'Content-Type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    }
  });

  return {
    apiUrl: url + basePath,
    /** Gives the address at which the file can be fetched. */
    host: (file: Buffer) => `${url}/files/${files.push(file) - 1}`,
    controls: {
      /** Each as "METHOD /path", without the base path or the query. */
      calls,
      /** Once: does the work, and then drops the connection. */
      loseReplyTo: (step: Step) => void losses.add(step),
      /** Once: answers with the carrier's error for this status, and does no work. */
      fail: (step: Step, status: number) => void failures.set(step, status),
      /** Does the work, but holds every reply until the function that it gives is called. */
      stall(step: Step) {
        const { promise, resolve } = Promise.withResolvers<void>();
        stalls.set(step, promise);
        return () => {
          stalls.delete(step);
          resolve();
        };
      },
      close,
    },
  };
}
