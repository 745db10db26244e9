import { atom, getDefaultStore } from 'jotai';
import { api } from '#shared/api/index.ts';
import type { PickRun, PickTask } from '#shared/api/picking.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { failureOf } from '#shared/contract/failure.ts';
import { MAX_PAGE_SIZE } from '#shared/contract/paging.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { batchIdFrom } from '#shared/rules/batch-status.ts';
import { commandIn, multipleIn, type FloorCommand } from '#shared/rules/floor-commands.ts';
import { namedBy } from '#shared/rules/packing.ts';
import { describeWaiting } from '#shared/rules/receiving.ts';
import { counted, fold } from '#shared/rules/text.ts';
import { call } from '#renderer/data/transport.ts';
import { commandFor } from '#renderer/data/use-command.ts';
import { scanQueue } from '#renderer/ui/scan-queue.ts';
import type { Feedback } from '#renderer/ui/ScanPrompt.tsx';
import { play, type Sound } from '#renderer/ui/sounds.ts';

type PutBack = ReplyOf<typeof api.stock.putBacks>['put_backs'][number];

export interface Picker {
  run?: PickRun;
  /** The location that was last scanned, and the units taken there that are in no slot yet. */
  locationId?: number;
  inHand: number;
  /** What the next scan of an item counts for. */
  multiple: number;
  /** The stock whose shelf is to be scanned next. */
  putBack?: PutBack;
  feedback?: Feedback;
}

const EMPTY_HANDED = { inHand: 0, multiple: 1 };

/** Outside React, so that each scan sees the one before it however fast they come. */
export const pickerAtom = atom<Picker>(EMPTY_HANDED);
const store = getDefaultStore();
const commands = {
  start: commandFor(api.picking.start),
  pick: commandFor(api.picking.pick),
  undo: commandFor(api.picking.undo),
  short: commandFor(api.picking.short),
  skip: commandFor(api.picking.skip),
  move: commandFor(api.stock.move),
};

function answer(sound: Sound, text: string, changes: Partial<Picker> = {}): void {
  store.set(pickerAtom, (picker) => ({
    ...picker,
    multiple: 1,
    ...changes,
    feedback: { sound, text },
  }));
  play(sound);
}

/** After a refusal the screen may be out of date, so the batch is read again. After a lost reply it is kept, to be scanned again. */
async function recover(error: unknown): Promise<void> {
  const { status, message, errors } = failureOf(error);
  const { run } = store.get(pickerAtom);
  const fresh =
    run &&
    status === 409 &&
    (await call(api.picking.run, { id: run.batch_id }).catch(() => undefined));
  answer(
    'wrong',
    Object.values(errors)[0]?.[0] ?? message,
    fresh ? { ...EMPTY_HANDED, run: fresh.run } : {},
  );
}

const enqueue = scanQueue(recover);

function follow({ run, message }: ReplyOf<typeof api.picking.pick>): void {
  answer(run.tasks.length === 0 ? 'done' : 'right', message, { ...EMPTY_HANDED, run });
}

export function unitsOf({ quantity, units }: PickTask): number {
  return quantity * units;
}

const isCalled = (code: string, ...names: string[]): boolean =>
  names.map(fold).includes(fold(scannedText(code)));

async function intoSlot({ run, inHand }: Picker, task: PickTask): Promise<void> {
  if (inHand === 0) return answer('wrong', `Scan the ${task.sku} first.`);
  if (inHand % task.units > 0)
    return answer('wrong', `Take whole ${task.sku_type}s of ${task.units}.`);
  const { booking_id, balance_id } = task;
  return follow(
    await commands.pick({
      batch_id: run?.batch_id ?? 0,
      booking_id,
      balance_id,
      quantity: inHand / task.units,
    }),
  );
}

async function scanForTask(picker: Picker, task: PickTask, code: string): Promise<void> {
  const { locationId, inHand, multiple } = picker;
  if (isCalled(code, task.location_name, task.location_barcode))
    return answer('right', `At ${task.location_name}`, { locationId: task.location_id });
  if (locationId !== task.location_id)
    return answer('wrong', `Go to ${task.location_name}, and scan it.`);
  if (isCalled(code, task.slot_name)) return intoSlot(picker, task);

  const [named] = namedBy(code, [task]);
  if (named) {
    const taken = inHand + named.units * multiple;
    if (taken > unitsOf(task))
      return answer(
        'wrong',
        `Too many: this order takes only ${unitsOf(task)} of ${task.sku}. Put it back.`,
      );
    return answer('right', `${task.name}: ${taken} of ${unitsOf(task)}`, { inHand: taken });
  }
  const times = multipleIn(code);
  if (times) return answer('right', `The next scan counts for ${times}`, { multiple: times });
  const isSlot = fold(scannedText(code)).startsWith(`${fold(picker.run?.trolley_name ?? '')}-`);
  return answer(
    'wrong',
    isSlot
      ? `Wrong slot: this goes in ${task.slot_name}.`
      : `Wrong item: ${scannedText(code)} is not ${task.sku}. Put it back.`,
  );
}

async function shelve(stock: PutBack, code: string): Promise<void> {
  const { location } = await call(api.locations.byBarcode, {
    warehouse_id: stock.warehouse_id,
    barcode: code,
  });
  const { item_id: id, id: balance_id, quantity } = stock;
  await commands.move({ id, balance_id, quantity, location_id: location.id, reason: 'Put back' });
  return answer('done', `${describeWaiting(stock)} put back in ${location.name}`, {
    putBack: undefined,
  });
}

/** With nothing to pick, a scan is of something to put back, or else of the next trolley. */
async function scanWhileIdle({ putBack }: Picker, code: string): Promise<void> {
  if (putBack) return shelve(putBack, code);
  const { put_backs } = await call(api.stock.putBacks, { per_page: MAX_PAGE_SIZE });
  const stock =
    put_backs.find((each) => isCalled(code, each.location_name)) ??
    namedBy(code, put_backs)[0]?.line;
  if (stock)
    return answer('right', `Take ${describeWaiting(stock)} from ${stock.location_name}`, {
      putBack: stock,
    });
  store.set(pickerAtom, EMPTY_HANDED);
  return follow(await commands.start({ code }));
}

async function obey(
  command: FloorCommand,
  { run, inHand, locationId, putBack }: Picker,
): Promise<void> {
  const [task] = run?.tasks ?? [];
  if (command === 'CLEAR' || (command === 'UNDO' && (inHand > 0 || putBack))) {
    const isHolding = inHand > 0 || putBack !== undefined;
    return answer('done', isHolding ? 'Put back what is in your hand' : 'The batch is put aside', {
      inHand: 0,
      putBack: undefined,
      run: isHolding ? run : undefined,
    });
  }
  if (!['UNDO', 'SHORT', 'SKIP'].includes(command))
    return answer('wrong', `${command} is for packing.`);
  if (run && command === 'UNDO') return follow(await commands.undo({ batch_id: run.batch_id }));
  if (!run || !task) return answer('wrong', 'There is nothing to pick. Scan a trolley.');
  if (inHand > 0)
    return answer('wrong', `Put the ${inHand} that you have in ${task.slot_name} first.`);
  const at = { batch_id: run.batch_id, balance_id: task.balance_id };
  if (command === 'SKIP') return follow(await commands.skip(at));
  if (locationId !== task.location_id)
    return answer('wrong', `Scan ${task.location_name} first, to show that you have looked there.`);
  return follow(await commands.short(at));
}

export function scanAsPicker(code: string): Promise<void> {
  return enqueue(() => {
    const picker = store.get(pickerAtom);
    const command = commandIn(code);
    const [task] = picker.run?.tasks ?? [];
    if (command) return obey(command, picker);
    return task && batchIdFrom(scannedText(code)) === undefined
      ? scanForTask(picker, task, code)
      : scanWhileIdle(picker, code);
  });
}

/** All that has been picked is on the server, so any computer can take the batch up again. */
export function stopPicking(): Promise<void> {
  return enqueue(() => store.set(pickerAtom, EMPTY_HANDED));
}

export function nextPickingStep({ run, locationId, inHand, putBack }: Picker): string {
  const [task] = run?.tasks ?? [];
  if (putBack) return putBack.home ? `Put it back in ${putBack.home.name}` : 'Scan where it goes';
  if (!task) return run?.trolley_name ? `Take ${run.trolley_name} to packing` : 'Scan a trolley';
  if (locationId !== task.location_id) return `Go to ${task.location_name}`;
  if (inHand === unitsOf(task)) return `Put in slot ${task.slot_name}`;
  const left = unitsOf(task) - inHand;
  return `Take ${left % task.units === 0 && task.units > 1 ? counted(left / task.units, task.sku_type) : left} of ${task.sku}`;
}
