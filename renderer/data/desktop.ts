import { CallFailed } from '#shared/contract/failure.ts';
import type { Answers, Bridge, Channel, RequestOf } from '#shared/ipc.ts';

declare global {
  interface Window {
    packhouse: Bridge;
  }
}

/** Asks main for something. Throws `CallFailed`. */
export async function ask<Name extends Channel>(
  channel: Name,
  request: RequestOf<Name>,
): Promise<Answers[Name]> {
  const outcome = await window.packhouse.invoke(channel, request);
  if (outcome.ok) return outcome.value;
  throw new CallFailed(outcome.failure);
}
