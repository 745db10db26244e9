// The entry of the utility process in which the desktop app runs its own server.
import type { EmbeddedReport, EmbeddedRequest } from '#shared/embedded.ts';
import { startServer, type RunningServer } from './app.ts';

let server: RunningServer | undefined;

async function obey(request: EmbeddedRequest): Promise<EmbeddedReport> {
  if (request.type === 'stop') {
    await server?.close();
    process.exit(0);
  }
  const { type: _start, folder, ...options } = request;
  server = await startServer({ ...options, location: { folder }, port: 0 });
  return { url: server.url };
}

process.parentPort.on('message', ({ data }: { data: EmbeddedRequest }) => {
  void obey(data)
    .catch((error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }))
    .then((report) => process.parentPort.postMessage(report));
});
