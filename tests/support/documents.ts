import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PNG } from 'pngjs';
import { extractText, getDocumentProxy } from 'unpdf';
import { ready } from 'zpl-renderer-js';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

// Left alone, the reader would fetch its WebAssembly from the internet.
const wasm = createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm');
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(readFileSync(wasm)).buffer } });

/** The label as an independent renderer draws it, in pure black and white. */
export async function renderZpl(zpl: string, dpi = 203, heightMm = 150) {
  const { api } = await ready;
  const image = PNG.sync.read(
    Buffer.from(await api.zplToBase64Async(zpl, 100, heightMm, Math.round(dpi / 25.4)), 'base64'),
  );
  image.data.forEach((level, index) => (image.data[index] = level < 128 ? 0 : 255));
  return image;
}

export async function barcodesIn(image: PNG) {
  const found = await readBarcodes(PNG.sync.write(image), { formats: ['Code128'] });
  return found.map(({ text }) => text);
}

export async function readPdf(bytes: Uint8Array) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 25.4 / 72 });
  const { text: pages } = await extractText(pdf);
  return { pages, text: pages.join('\n'), sizeMm: [Math.round(width), Math.round(height)] };
}

/** As an accounting system might give: the smallest file that is plainly a PDF. */
export const ACCOUNTING_PDF = Buffer.from(
  '%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n',
);

export const PICTURE = {
  name: 'picture.png',
  bytes: PNG.sync.write(new PNG({ width: 40, height: 30 })),
};
