export function widerIndexes(): string[] {
  return [
    // Holds what the order list filters by, so that its counts read no order.
    'drop index bookings_by_status',
    `create index bookings_by_status on bookings
      (status, id, organisation_id, warehouse_id, order_type, country_iso2, state, carrier_name, batch_id)`,
    // SQLite chooses by how many columns match, and would otherwise read a client's billed charges too.
    'drop index charges_unbilled',
    `create index charges_unbilled on charges
      (organisation_id, invoice_id, charged_on, period_id, amount, unpriced_reason) where invoice_id is null`,
    'drop index material_movements_by_kind',
    'create index material_movements_by_kind on material_movements (parcel_material_id, kind, created_at, quantity)',
    'create index material_movements_in_order on material_movements (parcel_material_id, id)',
    `create index stock_movements_by_worker on stock_movements (admin_user_id, id)
      where kind in ('pick', 'dispatch')`,
  ];
}
