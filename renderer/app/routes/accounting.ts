import type { RouteObject } from 'react-router-dom';
import { paths } from '#renderer/ui/paths.ts';
import { lazy } from './route.tsx';

export const accountingScreens: RouteObject[] = [
  lazy(
    paths.extraCharges,
    'ExtraChargeList',
    () => import('#renderer/features/extras/ExtraChargeList.tsx'),
  ),
  lazy(
    `${paths.extraCharges}/:reference_id/detail`,
    'ExtraChargeDetail',
    () => import('#renderer/features/extras/ExtraChargeDetail.tsx'),
  ),
  lazy(paths.salesAgents, 'AgentList', () => import('#renderer/features/agents/AgentList.tsx')),
  lazy(
    `${paths.salesAgents}/add`,
    'AddAgent',
    () => import('#renderer/features/agents/AgentForm.tsx'),
  ),
  lazy(
    `${paths.salesAgents}/:sales_agent_id/:tab?`,
    'AgentDetail',
    () => import('#renderer/features/agents/AgentDetail.tsx'),
  ),
  lazy(`${paths.reports}/:tab?`, 'Reports', () => import('#renderer/features/reports/Reports.tsx')),
];
