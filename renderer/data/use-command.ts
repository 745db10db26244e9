import { useMemo } from 'react';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { refreshAfter } from './cache.ts';
import { call } from './transport.ts';

export type Command<E extends Endpoint> = (input: InputOf<E>) => Promise<ReplyOf<E>>;

function withoutBytes(_name: string, value: unknown): unknown {
  return value instanceof Uint8Array ? value.length : value;
}

/**
 * Gives a function that runs the endpoint and refreshes what it changes. One user action has one
 * idempotency key: clicking again, or retrying after a lost reply, cannot do the work twice.
 */
export function commandFor<E extends Endpoint>(endpoint: E): Command<E> {
  let unfinished: { request: string; key: string } | undefined;
  return async (input) => {
    const request = JSON.stringify(input, withoutBytes);
    if (unfinished?.request !== request) unfinished = { request, key: crypto.randomUUID() };
    try {
      const reply = await call(endpoint, input, unfinished.key);
      unfinished = undefined;
      return reply;
    } finally {
      // A refusal usually means that the screen was out of date, so it is refreshed too.
      void refreshAfter(endpoint);
    }
  };
}

export function useCommand<E extends Endpoint>(endpoint: E): Command<E> {
  return useMemo(() => commandFor(endpoint), [endpoint]);
}
