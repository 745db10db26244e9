import { atom, getDefaultStore } from 'jotai';
import { api } from '#shared/api/index.ts';
import type { OrderRow } from '#shared/api/orders.ts';
import type { PackJob } from '#shared/api/packing.ts';
import { failureOf } from '#shared/contract/failure.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { suggestCarton } from '#shared/rules/cartons/plan.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { orderIdFrom } from '#shared/rules/order-status.ts';
import {
  contentsWeight,
  judgeScan,
  namedBy,
  serialsOf,
  type PackLine,
  type Serial,
  type Tally,
} from '#shared/rules/packing.ts';
import { looseLines } from '#shared/rules/parcels.ts';
import { fold } from '#shared/rules/text.ts';
import { print } from '#renderer/data/printing.ts';
import { call } from '#renderer/data/transport.ts';
import { commandFor } from '#renderer/data/use-command.ts';
import { scanQueue } from '#renderer/ui/scan-queue.ts';
import type { Feedback } from '#renderer/ui/ScanPrompt.tsx';
import { play, type Sound } from '#renderer/ui/sounds.ts';

export interface Pack {
  job: PackJob;
  scans: readonly string[];
  tally: Tally;
  serials: readonly Serial[];
  /** Undefined while the order's own parcels are to be used. */
  cartonId: number | undefined;
  /** As typed. Blank leaves it to the SKUs' weights. */
  weight: string;
  /** Undefined leaves it to the order, or else the cheapest. */
  serviceId: number | undefined;
}

export interface Station {
  pack?: Pack;
  /** The orders that an ambiguous reference may mean. */
  choices: readonly OrderRow[];
  feedback?: Feedback;
}

const IDLE: Station = { choices: [] };

/** Outside React, so that each scan sees the one before it however fast they come. */
export const stationAtom = atom(IDLE);

const store = getDefaultStore();
const dispatchOrder = commandFor(api.packing.finish);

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

/** Whether the order can go without the packer choosing a carton. */
export function hasOwnParcels({ booking, parcels, lines }: PackJob): boolean {
  return booking.is_collection || parcels.length > 0 || looseLines(lines).length === 0;
}

export function unitsLeft({ job, tally }: Pack): number {
  return sumOf(job.lines, (line) => line.quantity - (tally.get(line.id) ?? 0));
}

/** The line of a unit that has been scanned, but whose serial number has not. */
export function awaitedSerial({ job, tally, serials }: Pack): PackLine | undefined {
  return job.lines.find(
    (line) => line.tracks_serials && serialsOf(line, serials).length < (tally.get(line.id) ?? 0),
  );
}

function takeSerial(pack: Pack, line: PackLine, code: string): void {
  const serial = scannedText(code);
  const isOtherCode =
    namedBy(code, pack.job.lines).length > 0 ||
    pack.job.cartons.some(({ sku }) => fold(sku) === fold(serial));
  if (isOtherCode)
    return answer('wrong', `That is not a serial number. Scan the one on this ${line.sku}.`);
  if (serialsOf(line, pack.serials).map(fold).includes(fold(serial)))
    return answer('wrong', `Serial number ${serial} is already on this order.`);
  return answer('right', `Serial number ${serial}`, {
    pack: { ...pack, serials: [...pack.serials, { item_id: line.id, serial }] },
  });
}

async function open(code: string): Promise<void> {
  const { job, choices } = await call(api.packing.open, { code });
  if (!job)
    return answer('wrong', `More than one order is called ${code}. Choose one.`, { choices });
  const cartonId = hasOwnParcels(job)
    ? undefined
    : suggestCarton(looseLines(job.lines), job.cartons)?.id;
  const pack = {
    job,
    scans: [],
    serials: [],
    tally: new Map(),
    cartonId,
    weight: '',
    serviceId: undefined,
  };
  return answer('right', `Opened ${job.booking.reference}`, { pack, choices: [] });
}

async function dispatch({ job, scans, serials, cartonId, weight, serviceId }: Pack): Promise<void> {
  const { booking } = job;
  if (cartonId === undefined && !hasOwnParcels(job))
    return answer('wrong', 'Scan or choose a carton.');
  const { shipment, status } = await dispatchOrder({
    id: booking.id,
    scans: [...scans],
    serials: [...serials],
    parcel_material_id: cartonId,
    weight,
    shipper_service_id: serviceId,
  });
  if (!shipment.has_label) {
    const outcome =
      status === 'packed' ? 'is packed, and waits for its label from' : 'is dispatched by';
    return answer('done', `${booking.reference} ${outcome} ${shipment.service_name}`, {
      pack: undefined,
    });
  }
  print({
    endpoint: api.shipments.label,
    input: { id: booking.id },
    title: `Label for ${booking.reference}`,
    paper: 'label',
  }).catch((error: unknown) =>
    answer('wrong', `${booking.reference} has no label yet. ${failureOf(error).message}`),
  );
  return answer('done', `${booking.reference} is dispatched as ${shipment.tracking_id}`, {
    pack: undefined,
  });
}

/** "600g" is always a weight. A bare number is one only when a weight is all that is missing. */
function typedWeight(pack: Pack, code: string): string | undefined {
  const [, grams, unit] = /^([1-9]\d{1,4}) ?(g?)$/i.exec(code) ?? [];
  const isAwaited =
    unitsLeft(pack) === 0 &&
    contentsWeight(pack.job.lines) === undefined &&
    !pack.job.lines.some(({ sku }) => sku === code);
  return unit || isAwaited ? grams : undefined;
}

async function scanInto(pack: Pack, code: string): Promise<void> {
  const unserialled = awaitedSerial(pack);
  if (unserialled) return takeSerial(pack, unserialled, code);
  const { line, units, refusal } = judgeScan(code, pack.job.lines, pack.tally);
  if (line) {
    const count = (pack.tally.get(line.id) ?? 0) + units;
    const scanned = {
      ...pack,
      scans: [...pack.scans, code],
      tally: new Map(pack.tally).set(line.id, count),
    };
    return answer('right', `${line.name}: ${count} of ${line.quantity}`, { pack: scanned });
  }
  const carton = pack.job.cartons.find(({ sku }) => fold(sku) === fold(scannedText(code)));
  if (!carton) {
    const weight = typedWeight(pack, code);
    return weight
      ? answer('right', `Weight: ${weight} g`, { pack: { ...pack, weight } })
      : answer('wrong', refusal);
  }
  // One of the cartons that the order desk chose stands for all of its parcels.
  const isAsSaved =
    pack.cartonId === undefined &&
    pack.weight === '' &&
    pack.job.parcels.some((each) => each.parcel_material_id === carton.id);
  const boxed = isAsSaved ? pack : { ...pack, cartonId: carton.id };
  if (unitsLeft(pack) > 0)
    return answer('wrong', `Not yet: ${unitsLeft(pack)} more to scan before the carton.`, {
      pack: boxed,
    });
  store.set(stationAtom, (station) => ({ ...station, pack: boxed }));
  return dispatch(boxed);
}

export function scan(code: string): Promise<void> {
  // Our own order number is never an item, so scanning one puts the open order aside.
  const isOrderNumber = orderIdFrom(scannedText(code)) !== undefined;
  return inTurn((pack) => (pack && !isOrderNumber ? scanInto(pack, code) : open(code)));
}

export function finishPack(): Promise<void> {
  return inTurn((pack) => pack && dispatch(pack));
}

export function changePack(
  changes: Partial<Pick<Pack, 'cartonId' | 'weight' | 'serviceId'>>,
): void {
  store.set(stationAtom, (station) => ({
    ...station,
    pack: station.pack && { ...station.pack, ...changes },
  }));
}

/** Nothing is stored until the order is dispatched, so there is nothing to undo. */
export function putAside(): Promise<void> {
  return inTurn(() => store.set(stationAtom, IDLE));
}
