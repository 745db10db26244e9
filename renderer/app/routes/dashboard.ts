import type { RouteObject } from 'react-router-dom';
import { paths } from '#renderer/ui/paths.ts';
import { lazy } from './route.tsx';

export const dashboardScreens: RouteObject[] = [
  lazy(paths.dashboard, 'Dashboard', () => import('#renderer/features/dashboard/Dashboard.tsx')),
  lazy(paths.space, 'SpaceList', () => import('#renderer/features/dashboard/SpaceList.tsx')),
  lazy(paths.overview, 'Overview', () => import('#renderer/features/dashboard/Overview.tsx')),
  lazy(
    paths.workDone,
    'WorkDoneList',
    () => import('#renderer/features/dashboard/WorkDoneList.tsx'),
  ),
  lazy(
    paths.unmanifested,
    'ParcelList',
    () => import('#renderer/features/dashboard/ParcelList.tsx'),
  ),
];
