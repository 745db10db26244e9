import type { Workflow } from './workflow.ts';

export const OUTBOUND_STATUSES = [
  'draft',
  'backorder',
  'ready',
  'batched',
  'picking',
  'picked',
  'packed',
  'dispatched',
  'delivered',
  'cancelled',
  'returned',
] as const;
export type OrderStatus = (typeof OUTBOUND_STATUSES)[number];

/** Orders that the warehouse still has work to do on. */
export const OPEN_STATUSES: readonly OrderStatus[] = [
  'draft',
  'backorder',
  'ready',
  'batched',
  'picking',
  'picked',
  'packed',
];

export const ORDER_ACTIONS = ['confirm', 'pack', 'deliver', 'cancel'] as const;
export type OrderAction = (typeof ORDER_ACTIONS)[number];

export const orderWorkflow: Workflow<OrderStatus, OrderAction> = {
  subject: 'An order',
  actions: {
    confirm: { from: ['draft'], done: 'confirmed' },
    pack: { from: ['ready'], done: 'packed' },
    deliver: { from: ['dispatched'], done: 'marked delivered' },
    cancel: { from: ['draft', 'backorder', 'ready'], done: 'cancelled' },
  },
};

/** Packhouse's own name for an order: unlike a client's reference, no two orders share it. */
export function orderNumber(id: number): string {
  return `PH${String(id).padStart(7, '0')}`;
}

export function orderIdFrom(code: string): number | undefined {
  const digits = /^PH(\d{7,12})$/i.exec(code)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
