import type { FastifyRequest } from 'fastify';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { fieldErrorsOf } from '#shared/contract/failure.ts';
import { checkInput, measureInput } from '#shared/contract/limits.ts';
import { EXPORT_FORMATS, pluralOf, type ExportFormat } from '#shared/contract/paging.ts';
import { invalid, invalidField, tooLarge } from '../core/refusal.ts';
import { multipartFields } from './multipart.ts';

type Fields = Record<string, unknown>;

function asFields(value: unknown): Fields {
  if (value === undefined || value === null) return {};
  if (typeof value !== 'object' || Array.isArray(value)) {
    throw invalidField('base', 'The body must be a JSON object');
  }
  return value as Fields;
}

/** Rails-style clients write a repeated filter as `statuses[]`. */
function queryFields({ query }: FastifyRequest): Fields {
  const entries = Object.entries(asFields(query));
  return Object.fromEntries(entries.map(([name, value]) => [name.replace(/\[\]$/, ''), value]));
}

async function bodyFields(
  request: FastifyRequest,
  { upload, envelope }: Endpoint,
): Promise<Fields> {
  if (upload) return multipartFields(request, upload.maxBytes);
  const body = asFields(request.body);
  if (!envelope) return body;
  if (!(envelope in body)) throw invalidField(envelope, `Send the fields under "${envelope}"`);
  return asFields(body[envelope]);
}

/** The path, query and body as the one object that the endpoint declares. */
export async function readInput(request: FastifyRequest, endpoint: Endpoint): Promise<Fields> {
  const body = await bodyFields(request, endpoint);
  const size = measureInput(body);
  if (size.excess) throw tooLarge(size.excess);
  const input = { ...queryFields(request), ...body, ...asFields(request.params) };
  const { data, error } = checkInput(endpoint.input, input, size);
  if (error) throw invalid(fieldErrorsOf(error));
  return data;
}

/** The kind of file that a list is asked for as, if it is. */
export function exportFormatOf(
  request: FastifyRequest,
  endpoint: Endpoint,
): ExportFormat | undefined {
  const { format } = asFields(request.query);
  if (format === undefined || !pluralOf(endpoint)) return undefined;
  const known = EXPORT_FORMATS.find((each) => each === format);
  if (!known) throw invalidField('format', `Choose one of: ${EXPORT_FORMATS.join(', ')}`);
  return known;
}
