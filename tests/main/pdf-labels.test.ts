import { describe, expect, test } from 'vitest';
import { barcodeLabelsTask } from '#server/documents/barcode-labels.ts';
import { testLabel } from '#server/documents/label.ts';
import { A4, type Element, type PageSize } from '#server/documents/layout.ts';
import { toPdf } from '#server/documents/pdf.ts';
import { PNG } from 'pngjs';
import { asZpl, convertPdf } from '../../main/printing/convert.ts';
import { barcodesIn, renderZpl } from '../support/documents.ts';

const { signal } = new AbortController();
const ARTICLE = '0199312650999998913ABC00000101';

async function labelsOf(file, dpi) {
  return Buffer.from(await asZpl(await file, dpi, signal))
    .toString()
    .split(/(?<=\^XZ\n)/);
}

/** Narrow bars, as a carrier's long number has. */
function carrierPdf(size: PageSize, x: number, more: Element[] = []) {
  const barcode = { kind: 'barcode', x, y: 30.3, width: 75, height: 25, value: ARTICLE } as const;
  return toPdf('carrier', size, [[barcode, ...more]]);
}

describe.for([203, 300] as const)('at %i dpi', (dpi) => {
  test.for(['zpl', 'pdf'] as const)('a label drawn as %s scans', async (format) => {
    const [label] = await labelsOf(testLabel({ format, dpi }), dpi);
    expect(await barcodesIn(await renderZpl(label, dpi))).toEqual(['PACKHOUSE']);
  });

  test('each small barcode label scans, up to the longest code', async () => {
    const codes = ['A-01-1', '9312345678907', 'T1^XZ~HS_>8', 'abcdefghij-KLMNOPQRST/uvwxyz.!'];
    const labels = codes.map((code) => ({ code, title: code, caption: 'Māori 中' }));
    const drawn = await labelsOf(barcodeLabelsTask.run({ name: 'x', stock: 'roll', labels }), dpi);
    const read = [];
    for (const label of drawn) read.push(...(await barcodesIn(await renderZpl(label, dpi, 50))));
    expect(read).toEqual(codes);
    expect(drawn[0]).toContain(dpi === 203 ? '^PW799^LL400' : '^PW1181^LL591');
  });

  test.for([
    ['4 × 6 inches', { width: 101.6, height: 152.4 }, 9.07],
    ['A6', { width: 105, height: 148 }, 11.5],
    ['landscape', { width: 150, height: 100 }, 60.2],
    ['a corner of A4', A4, 120.4],
  ] as const)("a carrier's PDF on %s scans, in bands that ^GF takes", async ([, size, x]) => {
    const [label] = await labelsOf(carrierPdf(size, x), dpi);
    expect(await barcodesIn(await renderZpl(label, dpi))).toEqual([ARTICLE]);
    const bands = Array.from(label.matchAll(/\^GFA,(\d+),/g), ([, bytes]) => Number(bytes));
    expect(bands.length).toBeGreaterThan(1);
    expect(Math.max(...bands)).toBeLessThanOrEqual(99_999);
  });
});

test('a page too large for a label is refused, and so is a file that is no PDF', async () => {
  const rule = { kind: 'rule', x: 10, y: 280, width: 190, thickness: 1 } as const;
  await expect(labelsOf(carrierPdf(A4, 10, [rule]), 203)).rejects.toThrow('does not fit');
  const damaged = { name: 'x.pdf', type: 'application/pdf', bytes: Buffer.from('not a PDF') };
  await expect(labelsOf(damaged, 203)).rejects.toThrow('The PDF is damaged');
});

test('the picture of a page that Windows is given keeps its size and its barcode', async () => {
  const { bytes } = await testLabel({ format: 'pdf', dpi: 203 });
  const [{ width, height, png }] = await convertPdf('pictures', [bytes], signal);
  expect([width, height].map(Math.round)).toEqual([100, 150]);
  expect(await barcodesIn(PNG.sync.read(Buffer.from(png)))).toEqual(['PACKHOUSE']);
});
