import { scannedText } from './barcodes.ts';

/** Ends a GS1 element whose length is not fixed. */
export const GROUP_SEPARATOR = '\u001d';

/** The elements whose length is fixed, identifier included, by their first two digits. */
const FIXED_LENGTHS: readonly (readonly [RegExp, number])[] = [
  [/^00/, 20],
  [/^(?:0[1-3]|41)/, 16],
  [/^04/, 18],
  [/^1[1-9]/, 8],
  [/^20/, 4],
  [/^3[1-6]/, 10],
];

function bareElements(code: string): string[] {
  return code.split(GROUP_SEPARATOR).flatMap((group) => {
    const elements: string[] = [];
    for (let rest = group; rest !== '';) {
      const length = FIXED_LENGTHS.find(([start]) => start.test(rest))?.[1] ?? rest.length;
      elements.push(rest.slice(0, length));
      rest = rest.slice(length);
    }
    return elements;
  });
}

/** What a GS1 barcode says after its product's number. Any other scan says neither. */
export function gs1Details(scan: string): { lot?: string; serial?: string } {
  const code = scannedText(scan);
  if (!/^(?:01|\(01\))\d{14}/.test(code)) return {};
  const elements = bareElements(code.replaceAll(/\((\d{2,4})\)/g, `${GROUP_SEPARATOR}$1`));
  const valueOf = (identifier: string): string | undefined =>
    elements.find((element) => element.startsWith(identifier))?.slice(2) || undefined;
  return { lot: valueOf('10'), serial: valueOf('21') };
}
