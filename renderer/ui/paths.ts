/** The addresses that screens link to. */
export const paths = {
  signIn: '/admin/auth/login',
  setUp: '/admin/auth/set-up',
  orders: '/admin/manage/orders',
  order: (id: number): string => `/admin/manage/orders/${id}`,
  packing: '/admin/manage/packing',
  skus: '/admin/products/sku',
  sku: (id: number): string => `/admin/products/sku/detail?id=${id}`,
  organisations: '/admin/organisations/summary',
  organisation: (id: number): string => `/admin/organisations/summary/${id}`,
  invoices: '/admin/accounting/invoices',
  drafts: '/admin/accounting/invoices/drafts',
  invoice: (id: number): string => `/admin/accounting/invoices/${id}/details`,
  draft: (id: number): string => `/admin/accounting/invoices/drafts/${id}/details`,
  warehouses: '/admin/warehouses/summary',
  addWarehouse: '/admin/warehouses/add',
  warehouse: (id: number, tab: string = 'summary'): string => `/admin/warehouses/${id}/${tab}`,
  shipper: (warehouseId: number, id: number, tab: string = 'services'): string =>
    `/admin/warehouses/${warehouseId}/shipping/${id}/${tab}`,
  inventory: '/admin/warehouses/inventory',
  settings: '/admin/settings',
};
