import { execute, parse, validate, type OperationDefinitionNode } from 'graphql';
import type { Answer, ShopRequest } from './shop-server.ts';
import { actualCost, requestedCost, schema } from './shopify-schema.ts';

export const SHOPIFY_APP = { client_id: 'a1b2c3d4e5', client_secret: 'shpss_0f9e8d7c6b5a' };
export const FIXED_TOKEN = 'shpat_older_custom_app';

const TOKEN_SECONDS = 86_399;
const MAX_QUERY_COST = 1000;
const MAX_INPUTS = 250;

function longestList(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  return Math.max(
    Array.isArray(value) ? value.length : 0,
    ...Object.values(value).map(longestList),
  );
}

/** Shopify's tokens, limits and errors, around these resolvers. */
export function adminApi(rootValue: object, clock: () => Date) {
  const tokens = new Map([[FIXED_TOKEN, Infinity]]);
  const bucket = { maximumAvailable: 2000, currentlyAvailable: 2000, restoreRate: 100 };
  let filledAt = clock().getTime();
  let granted = 0;

  function grant({ headers, body }: ShopRequest): Answer {
    const form = Object.fromEntries(new URLSearchParams(body));
    const isGood =
      headers['content-type']?.startsWith('application/x-www-form-urlencoded') &&
      form.grant_type === 'client_credentials' &&
      form.client_id === SHOPIFY_APP.client_id &&
      form.client_secret === SHOPIFY_APP.client_secret;
    if (!isGood)
      return {
        status: 400,
        body: { error: 'invalid_request', error_description: 'Missing or invalid client secret' },
      };
    granted += 1;
    const access_token = `shpat_granted_${granted}`;
    tokens.set(access_token, clock().getTime() + TOKEN_SECONDS * 1000);
    return { body: { access_token, expires_in: TOKEN_SECONDS } };
  }

  async function run(body: string): Promise<object> {
    const { query, variables } = JSON.parse(body);
    const document = parse(query);
    const errors = validate(schema, document);
    if (errors.length > 0) return { errors };
    const { operation, selectionSet } = document.definitions[0] as OperationDefinitionNode;
    const requestedQueryCost = requestedCost(
      schema.getRootType(operation),
      selectionSet,
      variables,
    );

    const now = clock().getTime();
    const restored = ((now - filledAt) / 1000) * bucket.restoreRate;
    bucket.currentlyAvailable = Math.min(
      bucket.maximumAvailable,
      bucket.currentlyAvailable + restored,
    );
    filledAt = now;
    const extensions = { cost: { requestedQueryCost, throttleStatus: bucket } };
    const failure = (code: string, message: string) => ({
      errors: [{ message, extensions: { code } }],
      extensions,
    });
    if (requestedQueryCost > MAX_QUERY_COST)
      return failure('MAX_COST_EXCEEDED', `Query cost is ${requestedQueryCost}`);
    if (longestList(variables) > MAX_INPUTS)
      return failure('MAX_INPUT_SIZE_EXCEEDED', 'The input array is too long');
    if (requestedQueryCost > bucket.currentlyAvailable) return failure('THROTTLED', 'Throttled');

    const result = await execute({ schema, document, rootValue, variableValues: variables });
    bucket.currentlyAvailable -= Math.min(requestedQueryCost, actualCost(result.data));
    return { ...result, extensions };
  }

  async function handle(request: ShopRequest): Promise<Answer> {
    const { method, url, headers, body } = request;
    if (method === 'POST' && url.pathname === '/admin/oauth/access_token') return grant(request);
    if (method !== 'POST' || !/^\/admin\/api\/\d{4}-\d\d\/graphql\.json$/.test(url.pathname))
      return { status: 404, body: { errors: 'Not Found' } };
    if (clock().getTime() >= (tokens.get(String(headers['x-shopify-access-token'])) ?? 0))
      return { status: 401, body: { errors: '[API] Invalid API key or access token' } };
    return { body: await run(body) };
  }

  return { handle, tokens, bucket };
}
