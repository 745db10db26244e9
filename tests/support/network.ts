import { once } from 'node:events';
import { createServer as createHttpServer, type RequestListener } from 'node:http';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { buffer } from 'node:stream/consumers';

async function listen(server: Server, wantedPort = 0) {
  await once(server.listen(wantedPort, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { port, close: () => new Promise((resolve) => server.close(resolve)) };
}

export async function freePort() {
  const { port, close } = await listen(createServer());
  await close();
  return port;
}

/** Stands where a network printer would, and keeps each connection's bytes. */
export async function fakePrinter(port?: number) {
  const jobs: string[] = [];
  const server = createServer(
    (socket) => void buffer(socket).then((bytes) => jobs.push(bytes.toString())),
  ).unref();
  return { jobs, ...(await listen(server, port)) };
}

export async function httpServer(listener: RequestListener) {
  const server = createHttpServer(listener);
  const { port, close } = await listen(server);
  return {
    url: `http://127.0.0.1:${port}`,
    close() {
      server.closeAllConnections();
      return close();
    },
  };
}
