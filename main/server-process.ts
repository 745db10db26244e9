import { once } from 'node:events';
import { join } from 'node:path';
import { app, utilityProcess } from 'electron';
import type { EmbeddedCalls, EmbeddedReport, EmbeddedRequest } from '#shared/embedded.ts';

const STOP_LIMIT_MS = 5000;

export interface ServerProcess {
  /** Rejects with the server's own words, or if its process ends first. */
  call<Name extends keyof EmbeddedCalls>(
    name: Name,
    ...argument: Parameters<EmbeddedCalls[Name]>
  ): ReturnType<EmbeddedCalls[Name]>;
  /** Gives the exit code. */
  ended: Promise<number>;
  stop(): Promise<void>;
}

/** One life of the server's utility process. */
export function forkServer(): ServerProcess {
  const entry = join(app.getAppPath(), 'out', 'server', 'embedded.js');
  const child = utilityProcess.fork(entry, [], { serviceName: 'Packhouse server' });
  const ended = new Promise<number>((resolve) => child.once('exit', resolve));
  let lastCall: Promise<unknown> = Promise.resolve();

  // By message, because arguments and the environment are visible to other programs.
  async function exchange(request: EmbeddedRequest): Promise<unknown> {
    child.postMessage(request);
    const report = await Promise.race([
      once(child, 'message').then(([message]) => message as EmbeddedReport),
      ended.then((code) => ({ error: `It ended with code ${code}.` })),
    ]);
    if ('error' in report) throw new Error(report.error);
    return report.value;
  }

  function call(name: keyof EmbeddedCalls, argument?: unknown): Promise<unknown> {
    const answer = lastCall.then(() => exchange({ name, argument }));
    lastCall = answer.catch(() => undefined);
    return answer;
  }

  return {
    call: call as ServerProcess['call'],
    ended,
    async stop() {
      const impatience = setTimeout(() => child.kill(), STOP_LIMIT_MS);
      await call('stop').catch(() => ended);
      clearTimeout(impatience);
    },
  };
}
