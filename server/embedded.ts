// The entry of the utility process in which the desktop app runs its own server.
import type { EmbeddedCalls, EmbeddedReport, EmbeddedRequest } from '#shared/embedded.ts';
import { startServer, type RunningServer } from './app.ts';
import { logToFolder } from './core/log-file.ts';
import { ownCertificate } from './sharing/certificate.ts';

let started: { server: RunningServer; folder: string } | undefined;

const calls: EmbeddedCalls = {
  async start({ folder, ...options }) {
    logToFolder(folder);
    started = { folder, server: await startServer({ ...options, location: { folder }, port: 0 }) };
    return started.server.url;
  },
  async share(at) {
    if (!started) throw new Error('The server has not started.');
    const tls = await ownCertificate(started.folder);
    await started.server.share({ ...at, tls });
    return tls.cert.toString();
  },
  stopSharing: async () => started?.server.share(undefined),
  async stop() {
    await started?.server.close();
    process.exit(0);
  },
};

process.parentPort.on('message', ({ data }: { data: EmbeddedRequest }) => {
  void calls[data.name](data.argument as never)
    .then(
      (value): EmbeddedReport => ({ value }),
      (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
    )
    .then((report) => process.parentPort.postMessage(report));
});
