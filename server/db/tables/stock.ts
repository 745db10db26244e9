import type { Generated } from 'kysely';
import type { MovementKind } from '#shared/api/stock.ts';
import type { Address } from '#shared/rules/address.ts';
import type { Day } from '#shared/rules/calendar.ts';
import type { FreightLevel, HandlingLevel } from '#shared/rules/charges.ts';
import type { EditableRow, Instant, Row } from './columns.ts';

export interface StockTables {
  organisations: EditableRow &
    Address & {
      name: string;
      name_key: string;
      contact_name: string;
      email: string;
      phone: string;
      abn: string;
      payment_terms: number;
      handling_level: HandlingLevel;
      freight_level: FreightLevel;
    };
  items: EditableRow & {
    organisation_id: number;
    sku: string;
    sku_key: string;
    name: string;
    name_key: string;
    barcode: string;
    barcode_key: string;
    weight: number | null;
    length: number | null;
    width: number | null;
    height: number | null;
  };
  primary_locations: { item_id: number; warehouse_id: number; location_id: number };
  lots: Row & { item_id: number; code: string; code_key: string; expires_on: Day | null };
  /** `on_hand` is the sum of the row's movements, and `allocated` the sum of its allocations. */
  stock_balances: Row & {
    item_id: number;
    warehouse_id: number;
    location_id: number;
    lot_id: number | null;
    on_hand: Generated<number>;
    allocated: Generated<number>;
  };
  stock_movements: Row & {
    balance_id: number;
    item_id: number;
    kind: MovementKind;
    /** Negative when stock leaves the balance. */
    quantity: number;
    reason: string;
    booking_id: number | null;
    admin_user_id: number | null;
    moved_on: Day;
    created_at: Instant;
  };
}
