import { z } from 'zod';

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

export const uploadedFile = z.object({ name: z.string(), bytes }, 'Choose a file');
export type UploadedFile = z.output<typeof uploadedFile>;

/** As an endpoint's reply, this sends the bytes themselves in place of JSON. */
export const download = z.object({ name: z.string(), type: z.string(), bytes });
export type Download = z.output<typeof download>;
