import type { Download } from '#shared/contract/files.ts';
import { tidy } from '#shared/rules/text.ts';
import type { MailAccount } from './settings.ts';

/** Short enough that a test message is answered before the app gives up on the request. */
const CONNECT_MS = 10_000;
const SILENCE_MS = 60_000;

export interface Message {
  to: string;
  subject: string;
  text: string;
  files: Download[];
}

export interface Delivery {
  status: 'sent' | 'failed' | 'unknown';
  outcome: string;
}

export interface Postbox {
  /** Never throws, and never tries a message twice. */
  send(message: Message): Promise<Delivery>;
}

function causeOf(error: unknown): string {
  return tidy(error instanceof Error ? error.message : String(error)).slice(0, 300);
}

export async function openPostbox(account: MailAccount): Promise<Postbox> {
  const { createTransport } = await import('nodemailer');
  const { host, port, security, username, password } = account;
  const transport = createTransport({
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: username ? { user: username, pass: password } : undefined,
    dnsTimeout: CONNECT_MS,
    connectionTimeout: CONNECT_MS,
    greetingTimeout: CONNECT_MS,
    socketTimeout: SILENCE_MS,
    disableFileAccess: true,
    disableUrlAccess: true,
  });

  // Signing in is tried apart from sending. A failure there certainly sent nothing, and stands for
  // every later message, so that a wrong password is not tried until the account is locked.
  let trouble: Promise<string | undefined> | undefined;
  const signIn = (): Promise<string | undefined> =>
    transport.verify().then(() => undefined, causeOf);

  return {
    async send({ to, subject, text, files }) {
      const cause = await (trouble ??= signIn());
      if (cause) return { status: 'failed', outcome: `Could not use ${host}: ${cause}` };
      try {
        const { response } = await transport.sendMail({
          from: { name: account.sender, address: account.from_address },
          to: { name: '', address: to },
          subject,
          text,
          attachments: files.map(({ name, type, bytes }) => ({
            filename: name,
            contentType: type,
            content: Buffer.from(bytes),
          })),
        });
        return { status: 'sent', outcome: causeOf(response) };
      } catch (error) {
        trouble = undefined;
        const wasRefused = error instanceof Error && 'responseCode' in error;
        return wasRefused
          ? { status: 'failed', outcome: causeOf(error) }
          : { status: 'unknown', outcome: `It may or may not have been sent: ${causeOf(error)}` };
      }
    },
  };
}
