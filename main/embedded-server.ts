import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { app, utilityProcess, type UtilityProcess } from 'electron';
import { CallFailed } from '#shared/contract/failure.ts';
import type { EmbeddedReport, EmbeddedRequest } from '#shared/embedded.ts';
import { keptSecretKey } from './secret-key.ts';
import type { ServerLink } from './server-link.ts';

const STOP_LIMIT_MS = 5000;

function failure(cause: string): CallFailed {
  return new CallFailed({
    code: 'server_not_started',
    message: `The server could not start. ${cause}`,
  });
}

/** Starts the server on first use, and again on the next use after it has died. */
export function embeddedServer(folder: string, allowsPrivateNetwork: boolean): ServerLink {
  const setUpSecret = randomBytes(32).toString('base64url');
  let running: { child: UtilityProcess; url: Promise<string> } | undefined;
  let isStopped = false;

  function start(): NonNullable<typeof running> {
    const entry = join(app.getAppPath(), 'out', 'server', 'embedded.js');
    const child = utilityProcess.fork(entry, [], { serviceName: 'Packhouse server' });
    const { promise: url, resolve, reject } = Promise.withResolvers<string>();
    child.once('message', (report: EmbeddedReport) => {
      if ('url' in report) return resolve(report.url);
      child.kill();
      return reject(failure(report.error));
    });
    child.once('exit', (code) => {
      running = undefined;
      reject(failure(`It ended with code ${code}.`));
    });
    // A keyring that refuses must not keep the warehouse shut.
    const kept = keptSecretKey().catch(() => undefined);
    // By message, because arguments and the environment are visible to other programs.
    void kept.then((secretKey) =>
      child.postMessage({
        type: 'start',
        folder,
        setUpSecret,
        secretKey,
        allowsPrivateNetwork,
      } satisfies EmbeddedRequest),
    );
    return { child, url };
  }

  return {
    name: 'this computer',
    setUpSecret,
    async url() {
      if (isStopped) throw failure('Packhouse is closing.');
      running ??= start();
      return running.url;
    },
    async stop() {
      isStopped = true;
      const child = running?.child;
      if (!child) return;
      const impatience = setTimeout(() => child.kill(), STOP_LIMIT_MS);
      child.postMessage({ type: 'stop' } satisfies EmbeddedRequest);
      await once(child, 'exit');
      clearTimeout(impatience);
    },
  };
}
