import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { CallFailed, failureOf, isUnanswered } from '#shared/contract/failure.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { commandFor } from '#renderer/data/use-command.ts';
import { scanQueue } from '#renderer/ui/scan-queue.ts';

/** Picking or packing. Its functions are only ever called in turn. */
export interface Work {
  take(code: string): Promise<void> | void;
  /** Tells the worker why a scan failed. */
  recover(error: unknown): Promise<void> | void;
  leave(): Promise<void> | void;
}

/** A worker is told at once, and scans again. */
const RETRY_PAUSES_MS = [0];

/** One queue for the whole floor, so that no scan overtakes another when the work changes. */
export const inTurn = scanQueue(reportError);

let lastScan = '';
/** Sends again the change whose reply was lost. Until it is answered, the screen may not be true. */
let resend: (() => Promise<void>) | undefined;

function inDoubt(cause: string): CallFailed {
  return new CallFailed({
    code: 'in_doubt',
    message: `${cause} Scan ${scannedText(lastScan)} again: it will not count twice.`,
  });
}

/** Makes a change under an idempotency key of its own, and asks again if the reply is lost. */
export async function send<E extends Endpoint>(
  endpoint: E,
  input: InputOf<E>,
  onReply: (reply: ReplyOf<E>) => Promise<void> | void,
): Promise<void> {
  const command = commandFor(endpoint, RETRY_PAUSES_MS);
  async function attempt(): Promise<void> {
    resend = undefined;
    const reply = await command(input).catch((error: unknown) => {
      if (!isUnanswered(failureOf(error))) throw error;
      resend = attempt;
      throw inDoubt('The server did not answer.');
    });
    return onReply(reply);
  }
  return attempt();
}

/** `workNow` is asked when the scan's turn comes. */
export function scanInTurn(code: string, workNow: () => Work): Promise<void> {
  return inTurn(async () => {
    const work = workNow();
    try {
      if (resend && code !== lastScan) throw inDoubt('Not yet: the server has not answered.');
      lastScan = code;
      await (resend ? resend() : work.take(code));
    } catch (error) {
      await work.recover(error);
    }
  });
}

/** Whatever was in doubt is read afresh when the work is taken up again. */
export async function leave(work: Work): Promise<void> {
  resend = undefined;
  await work.leave();
}
