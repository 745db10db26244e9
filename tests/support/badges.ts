import { PNG } from 'pngjs';
import { api } from '#shared/api/index.ts';
import { conversions } from '../../main/printing/pdf-pages.ts';
import type { Caller } from './caller.ts';
import { barcodesIn } from './documents.ts';

/** Reads it off the printed badge, as a scanner would. */
export async function printedBadge(manager: Caller, admin_user_id: number) {
  const { bytes } = await manager(api.badges.print, { admin_user_id, stock: 'roll' });
  const [{ png }] = await conversions.pictures(bytes);
  const [code] = await barcodesIn(PNG.sync.read(Buffer.from(png)));
  return code;
}
