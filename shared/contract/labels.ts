import { z } from 'zod';
import * as field from './fields.ts';
import * as reply from './replies.ts';

export const PRINTER_RESOLUTIONS = [203, 300] as const;
export type Dpi = (typeof PRINTER_RESOLUTIONS)[number];

export const ZPL_TYPE = 'application/vnd.zebra.zpl';

export const dpi = field.whole().pipe(z.literal(PRINTER_RESOLUTIONS, 'Choose 203 or 300'));

export const labelFormat = {
  format: field.choice(['pdf', 'zpl']).default('pdf'),
  dpi: dpi.default(203),
};

export interface LabelFormat {
  format: 'pdf' | 'zpl';
  dpi: Dpi;
}

export const MAX_PREVIEW_PAGES = 12;

export const labelPreview = z.object({
  label_url: reply.text,
  page_count: reply.count,
  /** The first few labels: as SVG, or a carrier's own as the data URL of a PNG. */
  pages: z.array(reply.text),
});
export type LabelPreview = z.output<typeof labelPreview>;
