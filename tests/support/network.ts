import { once } from 'node:events';
import { createServer as createHttpServer, type RequestListener } from 'node:http';
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net';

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

type Fault = 'paper_out' | 'head_open' | 'ribbon_out' | 'paused' | 'silent';

/** The three lines with which a Zebra answers ~HS. */
function hostStatus(fault: Fault | undefined, formatsHeld: number) {
  const flag = (name: Fault) => Number(fault === name);
  return [
    `030,${flag('paper_out')},${flag('paused')},1245,00${formatsHeld},0,0,0,000,0,0,0`,
    `001,0,${flag('head_open')},${flag('ribbon_out')},1,2,6,0,00000000,1,000`,
    '1234,0',
  ]
    .map((line) => `\u0002${line}\u0003\r\n`)
    .join('');
}

/**
 * Stands where a network printer would. `jobs` holds the ZPL of each job that it took. Set `fault`
 * and clear it again, or call `goAway` and `comeBack`. `onJob` runs before a job is confirmed.
 */
export async function fakePrinter(port?: number) {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    let received = '';
    let isHolding = false;
    const take = (job: string) => {
      if (job === '') return;
      printer.jobs.push(job);
      printer.onJob?.();
      isHolding = true;
    };
    sockets.add(socket.unref().setEncoding('utf8'));
    socket.on('data', (text) => {
      const parts = (received + text).split('~HS');
      received = parts.pop();
      for (const part of parts) {
        take(part);
        isHolding &&= printer.fault !== undefined;
        if (printer.fault !== 'silent') socket.write(hostStatus(printer.fault, Number(isHolding)));
      }
    });
    socket.on('end', () => take(received));
    socket.on('error', () => undefined);
    socket.on('close', () => sockets.delete(socket));
  }).unref();
  const listening = await listen(server, port);
  const goAway = () => {
    for (const socket of sockets) socket.destroy();
    return listening.close();
  };
  const printer = {
    port: listening.port,
    jobs: [] as string[],
    fault: undefined as Fault | undefined,
    onJob: undefined as (() => void) | undefined,
    goAway,
    comeBack: () => listen(server, listening.port),
    close: goAway,
  };
  return printer;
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
