import { fileURLToPath } from 'node:url';
import { extname } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { CONTENT_SECURITY_POLICY } from '#shared/contract/protocol.ts';

const IMMUTABLE = { maxAge: '1y', immutable: true };

function builtPortal(): string {
  const isBundled = extname(import.meta.url) === '.js';
  return fileURLToPath(new URL(isBundled ? '../portal' : '../../out/portal', import.meta.url));
}

/** The portal's page, at every address under /portal, and the files that it loads. */
export async function addPortalPage(fastify: FastifyInstance): Promise<void> {
  await fastify.register(fastifyStatic, {
    root: builtPortal(),
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });
  fastify.get<{ Params: { name: string } }>('/portal/assets/:name', ({ params }, reply) =>
    reply.sendFile(`assets/${params.name}`, IMMUTABLE),
  );
  for (const path of ['/portal', '/portal/*']) {
    fastify.get(path, (_request, reply) =>
      reply
        .header(
          'content-security-policy',
          [...CONTENT_SECURITY_POLICY, "connect-src 'self'"].join('; '),
        )
        .header('referrer-policy', 'same-origin')
        .sendFile('index.html', { cacheControl: false }),
    );
  }
}
