import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { declarations } from '#shared/api/index.ts';
import { methodOf, pathOf, type Endpoint } from '#shared/contract/endpoint.ts';
import { IDEMPOTENCY_HEADER } from '#shared/contract/protocol.ts';
import { roleRefusal } from '#shared/rules/roles.ts';
import { invalidField, Refusal } from '../core/refusal.ts';
import type { Db } from '../db/tables/index.ts';
import type { ExportTask } from '../exports/export-task.ts';
import { handlerFor, type Services, type SessionUser } from './handler.ts';
import { earlierReply, requestHash, runOnce, type KeyedRequest } from './idempotency.ts';
import { exportFormatOf, readInput } from './input.ts';
import { sendFile, sendResult } from './output.ts';
import type { Webhook } from './webhooks.ts';

const MAX_KEY_LENGTH = 200;

export interface Application {
  /** In the shape of `api`. */
  handlers: object;
  exportTask: ExportTask;
  webhooks: readonly Webhook[];
  authenticate(db: Db, headers: IncomingHttpHeaders, now: Date): Promise<SessionUser | undefined>;
}

function keyedRequest(
  { headers }: FastifyRequest,
  user: SessionUser | undefined,
  endpoint: Endpoint,
  input: Record<string, unknown>,
): KeyedRequest | undefined {
  const key = headers[IDEMPOTENCY_HEADER];
  if (!user || !key || typeof key !== 'string' || methodOf(endpoint) === 'GET') return undefined;
  if (key.length > MAX_KEY_LENGTH) {
    throw invalidField('Idempotency-Key', `Use at most ${MAX_KEY_LENGTH} characters`);
  }
  return { admin_user_id: user.id, key, request_hash: requestHash(endpoint, input) };
}

export function addRoutes(
  fastify: FastifyInstance,
  application: Application,
  server: Services,
): void {
  const { database, settings, clock } = server;
  const users = new WeakMap<FastifyRequest, SessionUser>();

  async function admit(request: FastifyRequest, endpoint: Endpoint): Promise<void> {
    // The health check stays open to old apps, because it tells them where the new one is.
    const isOutdated = Number(request.headers['app-version']) < (settings.minAppVersion ?? 0);
    if (isOutdated && endpoint.route !== 'GET /health') {
      throw new Refusal(
        426,
        'update_required',
        'This version of Packhouse is no longer supported.',
      );
    }
    if (endpoint.access === 'public') return;
    const user = await application.authenticate(database.reader, request.headers, clock());
    if (!user) throw new Refusal(401, 'signed_out', 'You need to sign in before continuing.');
    const refusal = roleRefusal(endpoint.access, user.role);
    if (refusal) throw new Refusal(403, 'not_permitted', refusal);
    users.set(request, user);
  }

  for (const declared of declarations.values()) {
    const { endpoint } = declared;
    const handle = handlerFor(declared, application.handlers);
    fastify.route({
      method: methodOf(endpoint),
      url: pathOf(endpoint),
      // This hook runs before the body is read, so a stranger's upload is never buffered.
      onRequest: (request) => admit(request, endpoint),
      async handler(request, reply) {
        const user = users.get(request);
        const input = await readInput(request, endpoint);
        const keyed = keyedRequest(request, user, endpoint, input);
        const now = clock();
        const format = user && exportFormatOf(request, endpoint);
        if (format) {
          const wanted = { route: endpoint.route, input, format, user, now };
          return sendFile(reply, await server.tasks.run(application.exportTask, wanted));
        }
        const result =
          (keyed && (await earlierReply(database.reader, keyed))) ??
          (await handle(input, {
            db: database.reader,
            now,
            server,
            user,
            request: { address: request.ip, headers: request.headers },
            hangUp() {
              const controller = new AbortController();
              reply.raw.once('close', () => controller.abort());
              return controller.signal;
            },
            setHeaders: (headers) => void reply.headers(headers),
            commit: (work) =>
              database.write((trx) => {
                const command = { trx, userId: user?.id ?? null, now };
                return keyed ? runOnce(command, keyed, work) : work(command);
              }),
          }));
        return sendResult(reply, endpoint, result, user?.role);
      },
    });
  }
}
