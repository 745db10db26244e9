import { request as forward, type IncomingMessage, type ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import { httpServer } from './network.ts';

/** Returns true once it has answered in the server's place. */
type Interceptor = (
  request: IncomingMessage,
  response: ServerResponse,
) => boolean | Promise<boolean>;

/** Stands between the app and a real server, to see its requests and to meddle with them. */
export async function proxyTo(target: string) {
  const state = {
    tokens: new Set<string>(),
    intercept: (() => false) as Interceptor,
    /** The server does the work for the next path that ends so, but its reply never arrives. */
    loseReplyTo: undefined as string | undefined,
  };
  const open = new Set<ServerResponse>();
  const server = await httpServer(async (request, response) => {
    open.add(response.once('close', () => open.delete(response)));
    const { url = '', method, headers } = request;
    if (headers['access-token']) state.tokens.add(String(headers['access-token']));
    if (await state.intercept(request, response)) return;
    const onward = forward(`${target}${url}`, { method, headers }, (reply) => {
      if (state.loseReplyTo && url.endsWith(state.loseReplyTo)) {
        state.loseReplyTo = undefined;
        reply.resume();
        response.destroy();
      } else
        pipeline(
          reply,
          response.writeHead(reply.statusCode ?? 500, reply.headers),
          () => undefined,
        );
    });
    response.once('close', () => onward.destroy());
    request.pipe(onward.on('error', () => response.destroy()));
  });
  /** Drops every connection, and each new one until the function that it gives is called. */
  function unplug() {
    state.intercept = (_request, response) => Boolean(response.destroy());
    for (const response of open) response.destroy();
    return () => void (state.intercept = () => false);
  }
  return Object.assign(state, server, { unplug });
}
