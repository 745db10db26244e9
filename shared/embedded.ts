export const SHARE_PORT = 4700;
export const EVERY_ADDRESS = '0.0.0.0';

export interface ListenAt {
  host: string;
  port: number;
}

/** What main asks of the server in its utility process, and what each request gives. */
export interface EmbeddedCalls {
  /** Gives the server's address. */
  start(options: {
    folder: string;
    setUpSecret: string;
    secretKey: Uint8Array | undefined;
    allowsPrivateNetwork: boolean;
  }): Promise<string>;
  /** Gives the certificate that workstations are shown, as PEM. */
  share(at: ListenAt): Promise<string>;
  stopSharing(): Promise<void>;
  /** Ends the process, so it never answers. */
  stop(): Promise<void>;
}

/** Each is answered before the next is sent. */
export interface EmbeddedRequest {
  name: keyof EmbeddedCalls;
  argument: unknown;
}
export type EmbeddedReport = { value: unknown } | { error: string };

/** The length of the key that encrypts stored credentials. */
export const SECRET_KEY_BYTES = 32;
