import { QueryClient, type QueryKey } from '@tanstack/react-query';
import { declarations } from '#shared/api/index.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this computer, so having no network is no reason to wait.
    queries: { networkMode: 'always', retry: false },
  },
});

function areaOf({ route }: Endpoint): string | undefined {
  return declarations.get(route)?.keys[0];
}

export function keyOf(endpoint: Endpoint, input: object): QueryKey {
  return [areaOf(endpoint), endpoint.route, input];
}

/** Refetches what is on screen of the areas that the endpoint says it changes. */
export function refreshAfter(endpoint: Endpoint): Promise<void> {
  const { changes = [] } = endpoint;
  const areas = new Set<unknown>([areaOf(endpoint), ...changes]);
  return queryClient.invalidateQueries({
    predicate: ({ queryKey }) => changes === 'everything' || areas.has(queryKey[0]),
  });
}
