import type { Endpoint, InputOf } from '#shared/contract/endpoint.ts';
import { CallFailed } from '#shared/contract/failure.ts';
import { tooLargeMessage, type UploadedFile } from '#shared/contract/files.ts';
import { notify } from './notices.ts';
import { save } from './transport.ts';

export async function download<E extends Endpoint>(endpoint: E, input: InputOf<E>): Promise<void> {
  notify.working('Downloading..Please Wait');
  const name = await save(endpoint, input);
  if (name === null) notify.clear();
  else notify.done(`Saved ${name}`);
}

/** Refuses a file that is too large before reading any of it. */
export async function readUpload(file: File, { upload }: Endpoint): Promise<UploadedFile> {
  if (upload && file.size > upload.maxBytes) {
    throw new CallFailed({ code: 'too_large', message: tooLargeMessage(upload.maxBytes) });
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
