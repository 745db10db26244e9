import { CallFailed } from '#shared/contract/failure.ts';
import { isLoopback } from '#shared/contract/protocol.ts';

/** The server that this app works with: its own, or another machine's. */
export interface ServerLink {
  /** The same from one run to the next, unlike the embedded server's port. */
  name: string;
  setUpSecret?: string;
  url(): Promise<string>;
  stop(): Promise<void>;
}

export function remoteServer(address: string): ServerLink {
  const url = URL.parse(address);
  const isSafe =
    url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname));
  return {
    name: url?.origin ?? address,
    async url() {
      if (url && isSafe) return url.origin;
      const message = `"${address}" is not an https:// address. Plain http:// is for this computer only.`;
      throw new CallFailed({ code: 'bad_server_address', message });
    },
    stop: async () => {},
  };
}
