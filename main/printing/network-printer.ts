import { connect } from 'node:net';
import { CallFailed } from '#shared/contract/failure.ts';

const TIMEOUT_MS = 5000;

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection. Check its port',
  ENOTFOUND: 'was not found. Check its address',
  EAI_AGAIN: 'was not found. Check its address',
  EHOSTUNREACH: 'cannot be reached. Check that it is switched on',
  ETIMEDOUT: 'did not answer. Check that it is switched on',
};

/** Resolves once the bytes have been handed over. That does not prove that a label came out. */
export function sendToPrinter(host: string, port: number, bytes: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = connect({ host, port, timeout: TIMEOUT_MS });
    const fail = (code: string = 'unknown'): void => {
      socket.destroy();
      const cause = CAUSES[code] ?? `failed (${code})`;
      reject(
        new CallFailed({
          code: 'printer_failed',
          message: `The printer at ${host}:${port} ${cause}.`,
        }),
      );
    };
    socket.on('error', ({ code }: NodeJS.ErrnoException) => fail(code));
    socket.on('timeout', () => fail('ETIMEDOUT'));
    socket.on('finish', resolve);
    // Anything that the printer says is dropped, so that the socket can close.
    socket.resume();
    socket.end(bytes);
  });
}
