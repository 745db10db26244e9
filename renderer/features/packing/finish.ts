import { api } from '#shared/api/index.ts';
import type { SentOrder } from '#shared/api/packing.ts';
import { failureOf } from '#shared/contract/failure.ts';
import { counted } from '#shared/rules/text.ts';
import { reprintDoubtful } from '#renderer/data/printing.ts';
import { floorLine } from '#renderer/features/floor/turns.ts';
import { send } from '../floor/turns.ts';
import { goodsWeight, parcelClosing, parcellingOf, unitsLeft, type Pack } from './pack.ts';
import { printLabel, printPapers } from './papers.ts';
import { advance, answer, changePack, changeStation, station } from './state.ts';

/** A carrier may take seconds to sell a label, and the packer must not think that the scan was lost. */
const PATIENCE_MS = 400;

function describeSent({ reference, status, shipment }: SentOrder): string {
  const { tracking_id, service_name, has_label } = shipment;
  return status === 'packed' && !has_label
    ? `${reference} is packed, and waits for its label from ${service_name}`
    : `${reference} is ${status} ${tracking_id ? `as ${tracking_id}` : `by ${service_name}`}`;
}

export async function finish(pack: Pack): Promise<void> {
  const { job, scans, serials, serviceId } = pack;
  const { id, reference } = job.booking;
  if (unitsLeft(pack) > 0)
    return answer('wrong', `Not yet: ${unitsLeft(pack)} more to scan before the carton.`);
  const parcelling = parcellingOf(pack);
  if (!parcelling) return answer('wrong', 'Scan or choose a carton.');

  const input = {
    ...parcelling,
    id,
    scans: [...scans],
    serials: [...serials],
    shipper_service_id: serviceId,
  };
  const waiting = setTimeout(
    () =>
      changeStation({
        feedback: { sound: 'right', text: `Waiting for the label of ${reference}…` },
      }),
    PATIENCE_MS,
  );
  return send(api.packing.finish, input, (outcome) => {
    const sent = { ...outcome, id, reference, isAskedFor: false };
    printPapers(sent, job.papers).catch((error: unknown) =>
      answer('wrong', `Not all of ${reference}'s papers printed. ${failureOf(error).message}`),
    );
    answer('done', describeSent(sent), { pack: undefined, sent });
  }).finally(() => clearTimeout(waiting));
}

export async function takeCarton(pack: Pack, cartonId: number): Promise<void> {
  if (pack.isClosing) {
    if (pack.weight === '' && goodsWeight(pack) === undefined)
      return answer('wrong', 'Weigh this parcel first.');
    return advance(`Parcel ${pack.closed.length + 1} is closed`, parcelClosing(pack, cartonId));
  }
  // One of the cartons that the order desk chose stands for all of its parcels.
  const isAsSaved =
    pack.cartonId === undefined &&
    pack.closed.length === 0 &&
    pack.job.parcels.some((each) => each.parcel_material_id === cartonId);
  if (isAsSaved) return finish(pack);
  changePack({ cartonId });
  return finish({ ...pack, cartonId });
}

/** For a code that cannot be opened. Gives whether it names an order that is already packed. */
export async function offerLabel(code: string): Promise<boolean> {
  const { sent } = await floorLine.read(api.packing.sent, { code });
  if (!sent) return false;
  const offer = sent.shipment.has_label ? ' Scan REPRINT for its label.' : '';
  answer('wrong', `${describeSent(sent)}.${offer}`, { sent: { ...sent, isAskedFor: true } });
  return true;
}

/** Never while an order is open: whatever came out would be stuck on its box. */
export async function reprint(): Promise<void> {
  const { pack, sent } = station();
  if (pack)
    return answer(
      'wrong',
      `${pack.job.booking.reference} is open, and has no label yet. Finish it or scan CLEAR first.`,
    );
  const doubtful = sent?.isAskedFor ? 0 : await reprintDoubtful();
  if (doubtful > 0) return answer('right', `Printing ${counted(doubtful, 'job')} again`);
  if (!sent?.shipment.has_label)
    return answer('wrong', 'There is no label to print again. Scan its order first.');
  await printLabel(sent);
  return answer('right', `Printing the label of ${sent.reference} again`);
}
