import type { EmbeddedCalls } from '#shared/embedded.ts';
import { startServer, type RunningServer } from './app.ts';
import { logToFolder } from './core/log-file.ts';
import { ownCertificate } from './sharing/certificate.ts';

let started: { server: RunningServer; folder: string } | undefined;

export const calls: EmbeddedCalls = {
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
