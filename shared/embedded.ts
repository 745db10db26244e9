/** What main and the server in its utility process say to each other. */
export type EmbeddedRequest =
  { type: 'start'; folder: string; setUpSecret: string } | { type: 'stop' };
export type EmbeddedReport = { url: string } | { error: string };
