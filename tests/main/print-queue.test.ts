import { describe, expect, onTestFinished, test } from 'vitest';
import { CallFailed } from '#shared/contract/failure.ts';
import { ZPL_TYPE } from '#shared/contract/labels.ts';
import { problemOf } from '#shared/printing.ts';
import { JobList } from '../../main/printing/job-list.ts';
import { networkPrinter } from '../../main/printing/network-printer.ts';
import { NotReady } from '../../main/printing/printer.ts';
import { PrintQueue } from '../../main/printing/queue.ts';
import { fakePrinter } from '../support/network.ts';

const zpl = (title: string) => `^XA^FD${title}^FS^XZ`;
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000, interval: 20 });

/** A queue in front of a network printer. `restart` opens another on what was stored. */
async function station() {
  const printer = await fakePrinter();
  const disk = { text: '[]', isFull: false };
  const server = { before: async (_title: string) => undefined };
  let answers: boolean | undefined;
  const habit = { get: () => answers, set: (value: boolean) => (answers = value) };
  let queue: PrintQueue;
  let launches = 0;

  function restart() {
    queue?.stop();
    const launch = (launches += 1);
    const store = {
      load: () => JSON.parse(disk.text),
      save(jobs) {
        if (disk.isFull) throw new Error('The disk is full.');
        if (launch === launches) disk.text = JSON.stringify(jobs);
      },
    };
    queue = new PrintQueue(new JobList(store, () => undefined), {
      printerFor: () => networkPrinter({ host: '127.0.0.1', port: printer.port, dpi: 203 }, habit),
      async draw({ title }) {
        await server.before(title);
        return { name: title, type: ZPL_TYPE, bytes: Buffer.from(zpl(title)) };
      },
    });
  }
  restart();
  onTestFinished(async () => {
    queue.stop();
    await printer.close();
  });
  return {
    printer,
    disk,
    server,
    restart,
    queue: () => queue,
    add: (...titles: string[]) =>
      Promise.all(
        titles.map((title) => queue.add({ route: '', input: {}, title, paper: 'label' })),
      ),
    shown: () => queue.jobs.map((job) => problemOf(job) ?? job.state),
  };
}

test('jobs print in the order asked for, however long each takes to draw', async () => {
  const { printer, server, add, shown } = await station();
  server.before = (title) => new Promise((done) => setTimeout(done, title === 'A' ? 100 : 0));
  await add('A', 'B', 'C');
  await eventually(shown).toEqual(['printed', 'printed', 'printed']);
  expect(printer.jobs).toEqual(['A', 'B', 'C'].map(zpl));
});

test.for([
  ['paper_out', 'Paper out'],
  ['head_open', 'Head open'],
  ['ribbon_out', 'Ribbon out'],
  ['paused', 'Paused'],
] as const)('%s is named, and printing goes on once it is put right', async ([fault, name]) => {
  const { printer, add, shown } = await station();
  printer.fault = fault;
  await add('A', 'B');
  await eventually(shown).toEqual([name, 'waiting']);
  expect(printer.jobs).toEqual([]);
  printer.fault = undefined;
  await eventually(shown).toEqual(['printed', 'printed']);
  expect(printer.jobs).toEqual(['A', 'B'].map(zpl));
});

test('a job that the printer holds when its paper runs out is not sent twice', async () => {
  const { printer, add, shown } = await station();
  printer.onJob = () => (printer.fault = 'paper_out');
  await add('A');
  await eventually(shown).toEqual(['Paper out']);
  printer.fault = undefined;
  await eventually(shown).toEqual(['printed']);
  expect(printer.jobs).toHaveLength(1);
});

test('a job that may have printed is repeated only when asked, and holds up no other', async () => {
  const { printer, add, shown, queue } = await station();
  printer.onJob = () => void printer.goAway();
  await add('A', 'B');
  await eventually(shown).toEqual(['May have printed', 'Offline']);
  printer.onJob = undefined;
  await printer.comeBack();
  await eventually(shown).toEqual(['May have printed', 'printed']);
  expect(queue().printAgain(({ state }) => state === 'doubtful')).toBe(1);
  expect(queue().printAgain(({ title }) => title === 'A')).toBe(0);
  await eventually(shown).toEqual(['printed', 'printed']);
  expect(printer.jobs).toEqual(['A', 'B', 'A'].map(zpl));
});

describe('silence', () => {
  test('from a printer that never answers means sent, and not printed', async () => {
    const { printer, add, shown } = await station();
    printer.fault = 'silent';
    await add('A', 'B');
    await eventually(shown).toEqual(['sent', 'sent']);
    await eventually(() => printer.jobs).toHaveLength(2);
    expect(printer.jobs).toEqual(['A', 'B'].map(zpl));
  });

  test('from one that has answered is doubt after a job, and trouble before one', async () => {
    const { printer, add, shown } = await station();
    printer.onJob = () => (printer.fault = 'silent');
    await add('A', 'B');
    await eventually(shown).toEqual(['May have printed', 'Not answering']);
    expect(printer.jobs).toEqual([zpl('A')]);
  });
});

test('after a restart waiting jobs print, and the one that was being sent is asked about', async () => {
  const { printer, add, shown, restart } = await station();
  printer.onJob = () => (printer.fault = 'head_open');
  await add('A', 'B');
  await eventually(shown).toEqual(['Head open', 'waiting']);
  restart();
  Object.assign(printer, { onJob: undefined, fault: undefined });
  await eventually(shown).toEqual(['May have printed', 'printed']);
  expect(printer.jobs).toEqual(['A', 'B'].map(zpl));
});

test('a discarded job never prints', async () => {
  const { printer, add, shown, queue } = await station();
  await printer.goAway();
  await add('A', 'B');
  await eventually(shown).toEqual(['Offline', 'waiting']);
  queue().discard([queue().jobs[0].id]);
  await printer.comeBack();
  await eventually(shown).toEqual(['printed']);
  expect(printer.jobs).toEqual([zpl('B')]);
});

test("the server's refusal goes to the caller, and its absence is waited out", async () => {
  const { printer, server, add, shown } = await station();
  const refusal = new CallFailed({ status: 409, code: 'no_label', message: 'It has no label.' });
  server.before = () => Promise.reject(refusal);
  await expect(add('A')).rejects.toThrow('It has no label.');
  server.before = () => Promise.reject(new NotReady('no_server', ''));
  await add('Cancelled meanwhile', 'C');
  await eventually(shown).toEqual(['No server', 'waiting']);
  server.before = async (title) => (title === 'C' ? undefined : Promise.reject(refusal));
  await eventually(shown).toEqual(['Not printed', 'printed']);
  expect(printer.jobs).toEqual([zpl('C')]);
});

test('a job is not taken unless it can be stored', async () => {
  const { disk, add, shown } = await station();
  disk.isFull = true;
  await expect(add('A')).rejects.toThrow('The disk is full.');
  expect(shown()).toEqual([]);
});
