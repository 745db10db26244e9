import type { ComponentType, ReactNode } from 'react';
import { createBrowserRouter, Navigate, type RouteObject } from 'react-router-dom';
import { SignIn } from '#renderer/features/auth/SignIn.tsx';
import { OrderList } from '#renderer/features/orders/OrderList.tsx';
import { CrashPage, ErrorPage, TimeToUpdate } from '#renderer/features/platform/ErrorPages.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { NeedsServer, NeedsSession } from './guards.tsx';
import { Shell } from './Shell.tsx';

type Screen<Name extends string> = Promise<Record<Name, ComponentType>>;

/** `handle` is the route's pattern, which is all that a page view reports. */
function shown(path: string, element: ReactNode): RouteObject {
  return { path, element, handle: path };
}

/** A screen whose code loads when it is first opened. */
function lazy<Name extends string>(
  path: string,
  name: Name,
  load: () => Screen<NoInfer<Name>>,
): RouteObject {
  return { path, handle: path, lazy: async () => ({ Component: (await load())[name] }) };
}

function redirect(path: string, to: string): RouteObject {
  return { path, element: <Navigate to={to} replace /> };
}

const adminScreens: RouteObject[] = [
  redirect('/admin', paths.orders),
  shown(paths.orders, <OrderList />),
  lazy(paths.packing, 'PackingStation', () => import('../features/packing/PackingStation.tsx')),
  lazy(
    '/admin/manage/orders/:id',
    'OrderDetail',
    () => import('../features/orders/OrderDetail.tsx'),
  ),
  lazy('/admin/products/sku/:tab?', 'SkuList', () => import('../features/products/SkuList.tsx')),
  lazy(
    '/admin/products/sku/detail',
    'SkuDetail',
    () => import('../features/products/SkuDetail.tsx'),
  ),
  lazy(
    '/admin/products/sku/detail/edit',
    'EditSku',
    () => import('../features/products/SkuForm.tsx'),
  ),
  lazy(paths.stockCheck, 'StockCheck', () => import('../features/stock/StockCheck.tsx')),
  lazy('/admin/bundles/:tab?', 'BundleList', () => import('../features/bundles/BundleList.tsx')),
  lazy(
    '/admin/organisations/:tab',
    'OrganisationList',
    () => import('../features/organisations/OrganisationList.tsx'),
  ),
  lazy(
    '/admin/organisations/summary/:id/:tab?',
    'OrganisationDetail',
    () => import('../features/organisations/OrganisationDetail.tsx'),
  ),
  lazy(
    '/admin/organisations/users/:id',
    'UserDetail',
    () => import('../features/users/UserDetail.tsx'),
  ),
  lazy(paths.invoices, 'InvoiceList', () => import('../features/invoices/InvoiceList.tsx')),
  lazy(paths.drafts, 'DraftList', () => import('../features/invoices/DraftList.tsx')),
  lazy(
    '/admin/accounting/invoices/drafts?/:invoice_id/details',
    'InvoiceDetail',
    () => import('../features/invoices/InvoiceDetail.tsx'),
  ),
  lazy(paths.warehouses, 'WarehouseList', () => import('../features/warehouses/WarehouseList.tsx')),
  lazy(
    paths.addWarehouse,
    'AddWarehouse',
    () => import('../features/warehouses/WarehouseForm.tsx'),
  ),
  lazy(
    '/admin/warehouses/:id/summary/edit',
    'EditWarehouse',
    () => import('../features/warehouses/WarehouseForm.tsx'),
  ),
  lazy(
    '/admin/warehouses/:id/documents/edit',
    'EditDocuments',
    () => import('../features/warehouses/Documents.tsx'),
  ),
  lazy(
    '/admin/warehouses/:id/:tab',
    'WarehouseDetail',
    () => import('../features/warehouses/WarehouseDetail.tsx'),
  ),
  lazy(
    '/admin/warehouses/:wid/shipping/:id/:tab',
    'ShipperDetail',
    () => import('../features/shippers/ShipperDetail.tsx'),
  ),
  lazy(paths.inventory, 'Inventory', () => import('../features/materials/Inventory.tsx')),
  lazy(
    '/admin/warehouses/inventory/add/:type',
    'AddMaterial',
    () => import('../features/materials/MaterialForm.tsx'),
  ),
  lazy(
    '/admin/warehouses/inventory/:id/detail/:tab',
    'MaterialDetail',
    () => import('../features/materials/MaterialDetail.tsx'),
  ),
  lazy(paths.suppliers, 'SupplierList', () => import('../features/suppliers/SupplierList.tsx')),
  lazy(
    '/admin/warehouses/suppliers/add',
    'AddSupplier',
    () => import('../features/suppliers/SupplierForm.tsx'),
  ),
  lazy(
    '/admin/warehouses/suppliers/:id/edit',
    'EditSupplier',
    () => import('../features/suppliers/SupplierForm.tsx'),
  ),
  lazy('/admin/settings/:tab?', 'Settings', () => import('../features/settings/Settings.tsx')),
  shown('/admin/errors/error-404', <ErrorPage status={404} />),
  redirect('/admin/*', '/admin/errors/error-404'),
];

export const router = createBrowserRouter([
  {
    errorElement: <CrashPage />,
    hydrateFallbackElement: <div />,
    children: [
      shown('/', <TimeToUpdate />),
      redirect('/user/*', '/'),
      shown('/errors/error-401', <ErrorPage status={401} />),
      shown('/errors/error-404', <ErrorPage status={404} />),
      shown('/errors/error-500', <ErrorPage status={500} />),
      shown('/undefined/error', <ErrorPage status={500} />),
      redirect('*', '/errors/error-404'),
      {
        element: <NeedsServer />,
        children: [
          shown(paths.signIn, <SignIn />),
          lazy(paths.setUp, 'SetUp', () => import('#renderer/features/auth/SetUp.tsx')),
          { element: <NeedsSession />, children: [{ element: <Shell />, children: adminScreens }] },
        ],
      },
    ],
  },
]);
