import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { scratchFolder } from './scratch.ts';

const PDF_DRIVER = '/usr/share/ppd/cupsfilters/Generic-PDF_Printer-PDF.ppd';
const ZEBRA_DRIVER = 'drv:///sample.drv/zebra.ppd';

const SETTINGS = `
Browsing Off
WebInterface No
<Policy default>
  <Limit All>
    Order deny,allow
  </Limit>
</Policy>
`;

/** A real CUPS server, on a socket and in folders of its own. Give `env` to whatever is to use it. */
export async function privateCups() {
  const folder = scratchFolder();
  // As root, CUPS runs its filters as another user.
  chmodSync(folder.path, 0o755);
  const socket = folder.file('cups.sock');
  const places = ['ServerRoot', 'RequestRoot', 'CacheDir', 'StateDir', 'TempDir'];
  for (const place of places) mkdirSync(folder.file(place));
  chmodSync(folder.file('TempDir'), 0o1777);
  const files = [...places, 'AccessLog', 'ErrorLog', 'PageLog', 'Printcap'].map(
    (name) => `${name} ${folder.file(name)}\n`,
  );
  const [settingsFile, filesFile] = ['cupsd.conf', 'cups-files.conf'].map((name) =>
    folder.file('ServerRoot', name),
  );
  writeFileSync(settingsFile, `Listen ${socket}${SETTINGS}`);
  writeFileSync(filesFile, files.join(''));

  const env = { CUPS_SERVER: socket };
  const options = { env: { ...process.env, ...env, PATH: `${process.env.PATH}:/usr/sbin` } };
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, options);
  const daemon = spawn('cupsd', ['-f', '-c', settingsFile, '-s', filesFile], options);
  const ended = once(daemon, 'exit');
  while (!existsSync(socket)) {
    if (await Promise.race([ended, sleep(50)])) throw new Error('cupsd did not start.');
  }

  return {
    env,
    run,
    /** Gives the list that gathers what comes out at the printer's end of the queue. */
    async addQueue(name: string, driver: 'zebra' | 'pdf') {
      const jobs: Buffer[] = [];
      const device = createServer(
        (connection) => void buffer(connection).then((bytes) => jobs.push(bytes)),
      ).unref();
      await once(device.listen(0, '127.0.0.1'), 'listening');
      const address = `socket://127.0.0.1:${(device.address() as AddressInfo).port}/?snmp=false`;
      const model = driver === 'pdf' ? ['-P', PDF_DRIVER] : ['-m', ZEBRA_DRIVER];
      await run('lpadmin', '-p', name, '-E', '-v', address, ...model);
      return jobs;
    },
    async stop() {
      daemon.kill();
      await ended;
      folder.remove();
    },
  };
}
