import { join } from 'node:path';
import { CallFailed } from '#shared/contract/failure.ts';
import { convertPdf } from './convert.ts';
import { notReady, NotReady, type PrinterTrouble, type Sending } from './printer.ts';
import { runProgram, type Ran, type Spooler } from './spooler.ts';
import { NOTHING_SENT, WINDOWS_SCRIPT } from './windows-script.ts';

const A4 = { width: 210, height: 297 };

/** The spooler's PRINTER_STATUS flags. */
const FLAGS: [PrinterTrouble, number][] = [
  ['head_open', 0x40_0000],
  ['jammed', 0x8],
  ['paper_out', 0x10],
  ['offline', 0x80 | 0x1000],
  ['paused', 0x1],
];

function runScript(
  action: 'Status' | 'Raw' | 'Pictures',
  queue: string,
  title: string = '',
  input?: string,
): Promise<Ran> {
  const system = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32');
  const script = Buffer.from(WINDOWS_SCRIPT, 'utf16le').toString('base64');
  return runProgram(
    join(system, 'WindowsPowerShell', 'v1.0', 'powershell.exe'),
    ['-NoProfile', '-NonInteractive', '-InputFormat', 'None', '-EncodedCommand', script],
    { input, env: { PACKHOUSE_ACTION: action, PACKHOUSE_QUEUE: queue, PACKHOUSE_TITLE: title } },
  );
}

async function check(queue: string): Promise<void> {
  const { code, output, complaint } = await runScript('Status', queue);
  if (code !== 0) throw new NotReady('offline', `Windows cannot reach ${queue} (${complaint}).`);
  const trouble = FLAGS.find(([, flag]) => Number(output) & flag)?.[0];
  if (trouble) throw notReady(queue, trouble);
}

async function print(
  action: 'Raw' | 'Pictures',
  queue: string,
  lines: readonly string[],
  sending: Sending,
): Promise<void> {
  await check(queue);
  sending.onStart();
  const { code, complaint } = await runScript(action, queue, sending.title, lines.join('\n'));
  if (code === NOTHING_SENT)
    throw new CallFailed({ code: 'refused', message: `${queue} refused it (${complaint}).` });
  if (code !== 0) throw new Error(complaint);
}

function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('base64');
}

function hundredthsOfInch(millimetres: number): number {
  return Math.round(millimetres / 0.254);
}

export const windowsSpooler: Spooler = {
  check,
  printRaw: (queue, bytes, sending) => print('Raw', queue, [base64(bytes)], sending),
  /** Windows cannot print a PDF by itself, so each page goes as a picture. */
  async printPdf(queue, pdf, paper, sending) {
    const lines = (await convertPdf('pictures', [pdf], sending.signal)).map((page) => {
      const sheet = paper === 'document' ? A4 : page;
      const sizes = [sheet.width, sheet.height, page.width, page.height].map(hundredthsOfInch);
      return [...sizes, base64(page.png)].join(' ');
    });
    return print('Pictures', queue, lines, sending);
  },
};
