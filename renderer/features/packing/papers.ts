import { api } from '#shared/api/index.ts';
import type { PackJob, SentOrder } from '#shared/api/packing.ts';
import { print } from '#renderer/data/printing.ts';

const PAPERS = {
  packing_list: { endpoint: api.shipments.packingList, name: 'Packing list' },
  customs: { endpoint: api.shipments.customsDeclaration, name: 'Customs declaration' },
};

export function printLabel({ id, reference }: SentOrder): Promise<void> {
  return print({
    endpoint: api.shipments.label,
    input: { id },
    title: `Label for ${reference}`,
    paper: 'label',
  });
}

/** Queues the label, and then the papers that go with it. An order that waits for its label gets parcel labels to know it by. */
export function printPapers(sent: SentOrder, papers: PackJob['papers']): Promise<unknown> {
  const { id, reference, shipment, status } = sent;
  const input = { id };
  return Promise.all([
    shipment.has_label && printLabel(sent),
    status === 'packed' &&
      print({
        endpoint: api.shipments.parcelLabels,
        input,
        title: `Parcel labels for ${reference}`,
        paper: 'label',
      }),
    ...papers.map((kind) =>
      print({
        endpoint: PAPERS[kind].endpoint,
        input,
        title: `${PAPERS[kind].name} for ${reference}`,
        paper: 'document',
      }),
    ),
  ]);
}
