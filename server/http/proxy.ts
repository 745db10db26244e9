import type { FastifyInstance } from 'fastify';
import { isLoopback } from '#shared/contract/protocol.ts';
import { Refusal } from '../core/refusal.ts';
import { isHealthCheck } from './health.ts';

/** Stops a client that goes around the proxy, or a proxy that does not use TLS, from working with sessions in the clear. */
export function requireSecureClients(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', async (request) => {
    if (request.protocol === 'https' || isLoopback(request.ip) || isHealthCheck(request)) return;
    throw new Refusal(
      403,
      'not_secure',
      'Use this server’s https address. Its proxy has to be named in --trust-proxy, and send X-Forwarded-Proto.',
    );
  });
}
