import { PDFiumLibrary, type PDFiumPage } from '@hyzyla/pdfium';
import { PNG } from 'pngjs';
import { CallFailed } from '#shared/contract/failure.ts';
import type { Dpi } from '#shared/contract/labels.ts';
import { fromGreys } from './bitmap.ts';
import { graphicZpl } from './graphic-zpl.ts';

/** In millimetres. */
export interface PageSize {
  width: number;
  height: number;
}

export interface PagePicture extends PageSize {
  png: Uint8Array;
}

const MM_PER_POINT = 25.4 / 72;
const LONGEST_SIDE_MM = 360;
/** PDFium widens a bar to whole pixels. Drawn finer and then averaged, it keeps its width. */
const OVERSAMPLING = 3;
const PICTURE_DPI = 600;
const GREY = 0;

function unreadable(message: string): CallFailed {
  return new CallFailed({ code: 'unreadable', message });
}

let library: Promise<PDFiumLibrary> | undefined;

async function* pagesOf(pdf: Uint8Array): AsyncGenerator<PDFiumPage> {
  library ??= PDFiumLibrary.init();
  const document = await (await library).loadDocument(pdf).catch(() => {
    throw unreadable('The PDF is damaged, or needs a password.');
  });
  try {
    if (document.getPageCount() === 0) throw unreadable('The PDF has no pages.');
    for (const page of document.pages()) {
      const { width, height } = sizeOf(page);
      if (Math.max(width, height) > LONGEST_SIDE_MM)
        throw unreadable(`The PDF has a page longer than ${LONGEST_SIDE_MM} mm.`);
      yield page;
      page.close();
    }
  } finally {
    document.destroy();
  }
}

function sizeOf(page: PDFiumPage): PageSize {
  const { originalWidth, originalHeight } = page.getOriginalSize();
  return { width: originalWidth * MM_PER_POINT, height: originalHeight * MM_PER_POINT };
}

async function greysOf(
  page: PDFiumPage,
  dpi: number,
  factor: number,
): Promise<{ width: number; height: number; greys: Uint8Array }> {
  const size = sizeOf(page);
  const width = Math.round((size.width * dpi) / 25.4);
  const height = Math.round((size.height * dpi) / 25.4);
  const { data } = await page.render({
    width: width * factor,
    height: height * factor,
    colorSpace: 'Gray',
    render: 'bitmap',
  });
  return { width, height, greys: data };
}

/** What the PDF worker can do. */
export const conversions = {
  async zpl(pdf: Uint8Array, dpi: Dpi): Promise<Uint8Array> {
    const labels: Buffer[] = [];
    for await (const page of pagesOf(pdf)) {
      const { width, height, greys } = await greysOf(page, dpi, OVERSAMPLING);
      labels.push(Buffer.from(graphicZpl(fromGreys(greys, width, height, OVERSAMPLING), dpi)));
    }
    return Buffer.concat(labels);
  },

  async pictures(pdf: Uint8Array): Promise<PagePicture[]> {
    const pictures: PagePicture[] = [];
    for await (const page of pagesOf(pdf)) {
      const { width, height, greys } = await greysOf(page, PICTURE_DPI, 1);
      const image = Object.assign(new PNG(), { width, height, data: Buffer.from(greys) });
      const png = PNG.sync.write(image, { colorType: GREY, inputColorType: GREY, filterType: 0 });
      pictures.push({ ...sizeOf(page), png });
    }
    return pictures;
  },

  async firstPageSize(pdf: Uint8Array): Promise<PageSize> {
    const sizes: PageSize[] = [];
    for await (const page of pagesOf(pdf)) sizes.push(sizeOf(page));
    return sizes[0] as PageSize;
  },
};
