/** What main and the server in its utility process say to each other. */
export type EmbeddedRequest =
  | {
      type: 'start';
      folder: string;
      setUpSecret: string;
      secretKey: Uint8Array | undefined;
      allowsPrivateNetwork: boolean;
    }
  | { type: 'stop' };
export type EmbeddedReport = { url: string } | { error: string };

/** The length of the key that encrypts stored credentials. */
export const SECRET_KEY_BYTES = 32;
