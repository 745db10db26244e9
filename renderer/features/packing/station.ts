import { atom, getDefaultStore } from 'jotai';
import { api } from '#shared/api/index.ts';
import type { OrderRow } from '#shared/api/orders.ts';
import type { PackJob } from '#shared/api/packing.ts';
import { failureOf } from '#shared/contract/failure.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { suggestCarton } from '#shared/rules/cartons/plan.ts';
import { commandIn, multipleIn, type FloorCommand } from '#shared/rules/floor-commands.ts';
import { orderIdFrom } from '#shared/rules/order-status.ts';
import { judgeScan, namedBy, serialsOf, type PackLine } from '#shared/rules/packing.ts';
import { counted, fold } from '#shared/rules/text.ts';
import { reprintDoubtful } from '#renderer/data/printing.ts';
import { call } from '#renderer/data/transport.ts';
import { commandFor } from '#renderer/data/use-command.ts';
import { scanQueue } from '#renderer/ui/scan-queue.ts';
import type { Feedback } from '#renderer/ui/ScanPrompt.tsx';
import { play, type Sound } from '#renderer/ui/sounds.ts';
import {
  awaitedSerial,
  goodsWeight,
  parcellingOf,
  startPack,
  unboxedLines,
  unitsLeft,
  withParcelClosed,
  type Pack,
} from './pack.ts';
import { printLabel, printPapers } from './papers.ts';

export interface Station {
  pack?: Pack;
  /** The orders that an ambiguous reference may mean. */
  choices: readonly OrderRow[];
  /** The last order whose label was printed here. */
  lastLabelled?: PackJob;
  feedback?: Feedback;
}

/** Outside React, so that each scan sees the one before it however fast they come. */
export const stationAtom = atom<Station>({ choices: [] });
const store = getDefaultStore();
const dispatchOrder = commandFor(api.packing.finish);
const holdOrder = commandFor(api.desk.hold);

function answer(sound: Sound, text: string, changes: Partial<Station> = {}): void {
  store.set(stationAtom, (station) => ({ ...station, ...changes, feedback: { sound, text } }));
  play(sound);
}

const enqueue = scanQueue((error) => {
  const { errors, message } = failureOf(error);
  const { pack } = store.get(stationAtom);
  // A refused serial number is dropped, so that the station asks for it again.
  const index = pack?.serials.findIndex((_serial, place) => `serials.${place}` in errors) ?? -1;
  if (pack && index >= 0)
    answer('wrong', errors[`serials.${index}`]?.[0] ?? message, {
      pack: { ...pack, serials: pack.serials.toSpliced(index, 1) },
    });
  else answer('wrong', errors.shipper_service_id?.[0] ?? message);
});

function inTurn(step: (pack: Pack | undefined) => Promise<void> | void): Promise<void> {
  return enqueue(() => step(store.get(stationAtom).pack));
}

async function open(code: string): Promise<void> {
  const { job, choices } = await call(api.packing.open, { code });
  if (!job)
    return answer('wrong', `More than one order is called ${code}. Choose one.`, { choices });
  await call(api.packing.claim, { id: job.booking.id });
  return answer('right', `Opened ${job.booking.reference}`, { pack: startPack(job), choices: [] });
}

async function finish(pack: Pack): Promise<void> {
  const { job, scans, serials, serviceId } = pack;
  const { id, reference } = job.booking;
  if (unitsLeft(pack) > 0)
    return answer('wrong', `Not yet: ${unitsLeft(pack)} more to scan before the carton.`);
  const parcelling = parcellingOf(pack);
  if (!parcelling) return answer('wrong', 'Scan or choose a carton.');

  const outcome = await dispatchOrder({
    ...parcelling,
    id,
    scans: [...scans],
    serials: [...serials],
    shipper_service_id: serviceId,
  });
  const { has_label, tracking_id, service_name } = outcome.shipment;
  printPapers(job, outcome).catch((error: unknown) =>
    answer('wrong', `Not all of ${reference}'s papers printed. ${failureOf(error).message}`),
  );
  const ending =
    outcome.status === 'packed'
      ? `is packed, and waits for its label from ${service_name}`
      : `is dispatched ${tracking_id ? `as ${tracking_id}` : `by ${service_name}`}`;
  return answer('done', `${reference} ${ending}`, {
    pack: undefined,
    lastLabelled: has_label ? job : undefined,
  });
}

function takeSerial(pack: Pack, line: PackLine, code: string): void {
  const serial = scannedText(code);
  const isOtherCode =
    namedBy(code, pack.job.lines).length > 0 || cartonCalled(pack, code) !== undefined;
  if (isOtherCode)
    return answer('wrong', `That is not a serial number. Scan the one on this ${line.sku}.`);
  if (serialsOf(line, pack.serials).map(fold).includes(fold(serial)))
    return answer('wrong', `Serial number ${serial} is already on this order.`);
  return answer('right', `Serial number ${serial}`, {
    pack: { ...pack, serials: [...pack.serials, { item_id: line.id, serial }] },
  });
}

function takeItem(pack: Pack, code: string): void {
  const tally = new Map(pack.tally);
  let text = '';
  for (let count = 0; count < pack.multiple; count += 1) {
    const { line, units, refusal } = judgeScan(code, pack.job.lines, tally);
    if (!line) return answer('wrong', refusal, { pack: { ...pack, multiple: 1 } });
    tally.set(line.id, (tally.get(line.id) ?? 0) + units);
    text = `${line.name}: ${tally.get(line.id)} of ${line.quantity}`;
  }
  const scans = [...pack.scans, ...Array.from({ length: pack.multiple }, () => code)];
  return answer('right', text, { pack: { ...pack, scans, tally, multiple: 1 } });
}

function cartonCalled({ job }: Pack, code: string): PackJob['cartons'][number] | undefined {
  return job.cartons.find(({ sku }) => fold(sku) === fold(scannedText(code)));
}

async function takeCarton(pack: Pack, cartonId: number): Promise<void> {
  if (pack.isClosing) {
    if (pack.weight === '' && goodsWeight(pack) === undefined)
      return answer('wrong', 'Weigh this parcel first.');
    return answer('right', `Parcel ${pack.closed.length + 1} is closed`, {
      pack: withParcelClosed(pack, cartonId),
    });
  }
  // One of the cartons that the order desk chose stands for all of its parcels.
  const isAsSaved =
    pack.cartonId === undefined &&
    pack.closed.length === 0 &&
    pack.weight === '' &&
    pack.job.parcels.some((each) => each.parcel_material_id === cartonId);
  const boxed = isAsSaved ? pack : { ...pack, cartonId };
  store.set(stationAtom, (station) => ({ ...station, pack: boxed }));
  return finish(boxed);
}

/** "600g" is always a weight. A bare number is one only when a weight is all that is missing. */
function typedWeight(pack: Pack, code: string): string | undefined {
  const [, grams, unit] = /^([1-9]\d{1,4}) ?(g?)$/i.exec(code) ?? [];
  const isAwaited = (pack.isClosing || unitsLeft(pack) === 0) && goodsWeight(pack) === undefined;
  return unit || isAwaited ? grams : undefined;
}

async function scanInto(pack: Pack, code: string): Promise<void> {
  const unserialled = awaitedSerial(pack);
  if (unserialled) return takeSerial(pack, unserialled, code);
  if (namedBy(code, pack.job.lines).length > 0) return takeItem(pack, code);
  const carton = cartonCalled(pack, code);
  if (carton) return takeCarton(pack, carton.id);
  const weight = typedWeight(pack, code);
  if (weight) return answer('right', `Weight: ${weight} g`, { pack: { ...pack, weight } });
  const multiple = multipleIn(code);
  if (multiple)
    return answer('right', `The next scan counts for ${multiple}`, { pack: { ...pack, multiple } });
  return takeItem(pack, code);
}

async function reprint(): Promise<void> {
  const { lastLabelled } = store.get(stationAtom);
  const doubtful = await reprintDoubtful();
  if (doubtful > 0) return answer('right', `Printing ${counted(doubtful, 'job')} again`);
  if (!lastLabelled) return answer('wrong', 'There is no label to print again.');
  await printLabel(lastLabelled);
  return answer('right', `Printing the label of ${lastLabelled.booking.reference} again`);
}

async function letGo(): Promise<void> {
  store.set(stationAtom, (station) => ({
    ...station,
    pack: undefined,
    choices: [],
    feedback: undefined,
  }));
  // A claim that cannot be given up lapses by itself.
  await call(api.packing.letGo, {}).catch(() => undefined);
}

async function obey(command: FloorCommand, pack: Pack | undefined): Promise<void> {
  if (command === 'REPRINT') return reprint();
  if (!pack) return answer('wrong', 'Scan an order first.');
  const { id, reference } = pack.job.booking;
  if (command === 'FINISH')
    return pack.isClosing && pack.cartonId !== undefined
      ? takeCarton(pack, pack.cartonId)
      : finish(pack);
  if (command === 'PARCEL') {
    const inside = unboxedLines(pack, { scannedOnly: true });
    if (inside.length === 0) return answer('wrong', "Scan this parcel's items first.");
    return answer('right', `Closing parcel ${pack.closed.length + 1}`, {
      pack: { ...pack, isClosing: true, cartonId: suggestCarton(inside, pack.job.cartons)?.id },
    });
  }
  if (command !== 'HOLD' && command !== 'CLEAR')
    return answer('wrong', `${command} is for picking.`);
  if (command === 'HOLD')
    await holdOrder({ id, reason: 'query', note: 'Held at the packing station' });
  await letGo();
  return answer('done', `${reference} is ${command === 'HOLD' ? 'on hold' : 'put aside'}`);
}

export function scanAtStation(code: string): Promise<void> {
  const command = commandIn(code);
  // Our own order number is never an item, so scanning one puts the open order aside.
  const isOrderNumber = orderIdFrom(scannedText(code)) !== undefined;
  return inTurn((pack) => {
    if (command) return obey(command, pack);
    return pack && !isOrderNumber ? scanInto(pack, code) : open(code);
  });
}

export function changePack(
  changes: Partial<Pick<Pack, 'cartonId' | 'weight' | 'serviceId'>>,
): void {
  store.set(stationAtom, (station) => ({
    ...station,
    pack: station.pack && { ...station.pack, ...changes },
  }));
}

export function putAside(): Promise<void> {
  return inTurn((pack) => (pack ? letGo() : store.set(stationAtom, { choices: [] })));
}

/** A claim that has been lost shows when the order is finished, which is then refused. */
export function renewClaim(): Promise<void> {
  return inTurn(
    (pack) =>
      void (pack && call(api.packing.claim, { id: pack.job.booking.id }).catch(() => undefined)),
  );
}
