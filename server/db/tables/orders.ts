import type { Address } from '#shared/rules/address.ts';
import type { Demand } from '#shared/rules/allocation.ts';
import type { Day } from '#shared/rules/calendar.ts';
import type { Parcel } from '#shared/rules/handling-prices.ts';
import type { OrderStatus } from '#shared/rules/order-status.ts';
import type { Instant, Row } from './columns.ts';

export interface Addressee extends Address {
  contact_name: string;
  company_name: string;
  phone: string;
}

/** Everything printed on a label, kept so that a reprint is the same label. */
export interface LabelContent {
  tracking_id: string;
  shipper_name: string;
  service_name: string;
  order_number: string;
  reference: string;
  weight: number;
  sent_on: Day;
  to: Addressee;
  from: Address & { name: string };
}

interface Counted {
  organisation_id: number;
  warehouse_id: number;
  order_type: 'outbound';
  status: OrderStatus;
}

export interface OrderTables {
  bookings: Row &
    Counted &
    Addressee & {
      reference: string;
      reference_key: string;
      /** The folded reference, recipient and tracking number. */
      search_key: string;
      /** A digest of the order as it arrived, to tell a repeat from a clash. */
      fingerprint: string;
      email: string;
      shipping_method: string;
      note: string;
      tracking_id: string | null;
      /** The service that was chosen, by hand or by making a label. */
      shipper_service_id: number | null;
      ordered_on: Day;
      created_at: Instant;
      dispatched_at: Instant | null;
    };
  /** A bundle is expanded into a line for each component, which later changes to it leave alone. */
  booking_lines: Row & {
    booking_id: number;
    item_id: number;
    quantity: number;
    bundle_id: number | null;
    bundle_quantity: number | null;
  };
  serials: Row & { item_id: number; booking_id: number; serial: string; serial_key: string };
  /** Gives lists their exact totals without counting rows. */
  booking_counts: Counted & { total: number };
  allocations: Row & { booking_id: number; line_id: number; balance_id: number; quantity: number };
  booking_parcels: Row &
    Parcel & {
      booking_id: number;
      /** Null for a prepacked unit, or for packaging that is not ours. */
      parcel_material_id: number | null;
      /** Empty where nobody has said what is in which parcel. */
      contents: Demand[];
    };
  /** An order's live labels pair with its parcels, both in order of id. */
  booking_labels: Row & {
    booking_id: number;
    shipper_service_id: number;
    tracking_id: string;
    /** Null for a label that was made on the carrier's own site. */
    content: LabelContent | null;
    created_at: Instant;
    cancelled_at: Instant | null;
  };
}
