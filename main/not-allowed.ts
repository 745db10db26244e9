import { CallFailed } from '#shared/contract/failure.ts';

export function notAllowed(message: string): CallFailed {
  return new CallFailed({ code: 'not_allowed', message });
}
