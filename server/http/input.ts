import type { FastifyRequest } from 'fastify';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { fieldErrorsOf } from '#shared/contract/failure.ts';
import { tooLargeMessage } from '#shared/contract/files.ts';
import { EXPORT_FORMATS, pluralOf, type ExportFormat } from '#shared/contract/paging.ts';
import { invalid, invalidField, Refusal } from '../core/refusal.ts';

type Fields = Record<string, unknown>;

const MULTIPART_LIMITS = { files: 1, fields: 20, fieldSize: 10_000 };
/** Room for the other fields and the boundaries around a file of the largest size. */
const MULTIPART_OVERHEAD = 256 * 1024;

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

async function multipartFields(request: FastifyRequest, maxBytes: number): Promise<Fields> {
  const tooLarge = new Refusal(413, 'too_large', tooLargeMessage(maxBytes));
  if (Number(request.headers['content-length']) > maxBytes + MULTIPART_OVERHEAD) throw tooLarge;
  if (!request.isMultipart()) return {};

  const fields = new Map<string, unknown>();
  const limits = { ...MULTIPART_LIMITS, fileSize: maxBytes };
  for await (const part of request.parts({ limits })) {
    if (part.type === 'field') {
      fields.set(part.fieldname, part.value);
      continue;
    }
    const bytes = await part.toBuffer().catch((error: unknown) => {
      throw part.file.truncated ? tooLarge : error;
    });
    fields.set(part.fieldname, { name: part.filename, bytes });
  }
  return Object.fromEntries(fields);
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
  const { data, error } = endpoint.input.safeParse({
    ...queryFields(request),
    ...(await bodyFields(request, endpoint)),
    ...asFields(request.params),
  });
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
