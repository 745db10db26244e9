import { declarations } from '#shared/api/index.ts';
import { isOfPortal, type Endpoint } from '#shared/contract/endpoint.ts';
import { download } from '#shared/contract/files.ts';
import { notAllowed } from './not-allowed.ts';

/** Public endpoints make and end sessions, which is main's business and not a window's. */
export function endpointFor(route: string, wanted: 'data' | 'file'): Endpoint {
  const endpoint = declarations.get(route)?.endpoint;
  const gives = endpoint?.reply === download ? 'file' : 'data';
  if (endpoint && endpoint.access !== 'public' && !isOfPortal(endpoint) && gives === wanted)
    return endpoint;
  throw notAllowed(`A window may not call "${route}" this way.`);
}
