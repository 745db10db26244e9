import { api } from '#shared/api/index.ts';
import type { PackJob } from '#shared/api/packing.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { print } from '#renderer/data/printing.ts';

const PAPERS = {
  packing_list: { endpoint: api.shipments.packingList, name: 'Packing list' },
  customs: { endpoint: api.shipments.customsDeclaration, name: 'Customs declaration' },
};

export function printLabel({ booking: { id, reference } }: PackJob): Promise<void> {
  return print({
    endpoint: api.shipments.label,
    input: { id },
    title: `Label for ${reference}`,
    paper: 'label',
  });
}

/** Queues the label, and then the papers that go with it. An order that waits for its label gets parcel labels to know it by. */
export function printPapers(
  job: PackJob,
  { shipment, status }: ReplyOf<typeof api.packing.finish>,
): Promise<unknown> {
  const { id, reference } = job.booking;
  const input = { id };
  return Promise.all([
    shipment.has_label && printLabel(job),
    status === 'packed' &&
      print({
        endpoint: api.shipments.parcelLabels,
        input,
        title: `Parcel labels for ${reference}`,
        paper: 'label',
      }),
    ...job.papers.map((kind) =>
      print({
        endpoint: PAPERS[kind].endpoint,
        input,
        title: `${PAPERS[kind].name} for ${reference}`,
        paper: 'document',
      }),
    ),
  ]);
}
