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

const invoiceDetail = (): Screen<'InvoiceDetail'> =>
  import('#renderer/features/invoices/InvoiceDetail.tsx');
const warehouseForm = (): Screen<'AddWarehouse' | 'EditWarehouse'> =>
  import('#renderer/features/warehouses/WarehouseForm.tsx');

const adminScreens: RouteObject[] = [
  redirect('/admin', paths.orders),
  shown(paths.orders, <OrderList />),
  lazy(
    '/admin/manage/orders/:id',
    'OrderDetail',
    () => import('#renderer/features/orders/OrderDetail.tsx'),
  ),
  lazy(
    paths.packing,
    'PackingStation',
    () => import('#renderer/features/packing/PackingStation.tsx'),
  ),
  lazy(paths.skus, 'SkuList', () => import('#renderer/features/products/SkuList.tsx')),
  lazy(
    '/admin/products/sku/detail',
    'SkuDetail',
    () => import('#renderer/features/products/SkuDetail.tsx'),
  ),
  lazy(
    paths.organisations,
    'OrganisationList',
    () => import('#renderer/features/organisations/OrganisationList.tsx'),
  ),
  lazy(
    '/admin/organisations/summary/:id/:tab?',
    'OrganisationDetail',
    () => import('#renderer/features/organisations/OrganisationDetail.tsx'),
  ),
  lazy(paths.invoices, 'InvoiceList', () => import('#renderer/features/invoices/InvoiceList.tsx')),
  lazy(paths.drafts, 'DraftList', () => import('#renderer/features/invoices/DraftList.tsx')),
  lazy('/admin/accounting/invoices/:invoice_id/details', 'InvoiceDetail', invoiceDetail),
  lazy('/admin/accounting/invoices/drafts/:invoice_id/details', 'InvoiceDetail', invoiceDetail),
  lazy(
    paths.warehouses,
    'WarehouseList',
    () => import('#renderer/features/warehouses/WarehouseList.tsx'),
  ),
  lazy(paths.addWarehouse, 'AddWarehouse', warehouseForm),
  lazy(paths.inventory, 'Inventory', () => import('#renderer/features/materials/Inventory.tsx')),
  lazy('/admin/warehouses/:id/summary/edit', 'EditWarehouse', warehouseForm),
  lazy(
    '/admin/warehouses/:id/:tab',
    'WarehouseDetail',
    () => import('#renderer/features/warehouses/WarehouseDetail.tsx'),
  ),
  lazy(
    '/admin/warehouses/:wid/shipping/:id/:tab',
    'ShipperDetail',
    () => import('#renderer/features/shippers/ShipperDetail.tsx'),
  ),
  lazy(
    '/admin/settings/:tab?',
    'Settings',
    () => import('#renderer/features/settings/Settings.tsx'),
  ),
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
