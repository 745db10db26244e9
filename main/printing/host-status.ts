import type { PrinterTrouble } from './printer.ts';

export interface HostStatus {
  trouble: PrinterTrouble | undefined;
  /** Whether it holds labels that have yet to come out. */
  isBusy: boolean;
}

const START_OF_LINE = '\u0002';
const END_OF_LINE = '\u0003';

/** Reads the three lines that answer ZPL's ~HS. Undefined until they have all come. */
export function readHostStatus(reply: string): HostStatus | undefined {
  const [first, second, third] = reply
    .split(END_OF_LINE)
    .slice(0, -1)
    .map((line) =>
      line
        .slice(line.indexOf(START_OF_LINE) + 1)
        .split(',')
        .map(Number),
    );
  if (!first || !second || !third) return undefined;
  const [, paperOut, paused, , formatsHeld] = first;
  const [, , headOpen, ribbonOut, usesRibbon, , , , labelsLeft] = second;
  // A fault also pauses the printer, and an open head can read as no paper, so the order matters.
  const flags: [PrinterTrouble, number | undefined][] = [
    ['head_open', headOpen],
    ['paper_out', paperOut],
    ['ribbon_out', usesRibbon && ribbonOut],
    ['paused', paused],
  ];
  return {
    trouble: flags.find(([, flag]) => flag)?.[0],
    isBusy: Boolean(formatsHeld || labelsLeft),
  };
}
