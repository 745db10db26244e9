import { Button, Result } from 'antd';
import { createBrowserRouter, type RouteObject } from 'react-router-dom';
import { DEFAULT_FAILURE } from '#shared/contract/failure.ts';
import { lazy, redirect, shown } from '#renderer/app/routes/route.tsx';
import { AcceptInvitation, MagicLink, PortalSignIn } from './Entrance.tsx';
import { PortalShell } from './PortalShell.tsx';

const screens: RouteObject[] = [
  redirect('/', '/profile'),
  lazy('/tickets', 'ClientTickets', () => import('./tickets/ClientTickets.tsx')),
  lazy('/tickets/:id', 'ClientTicket', () => import('./tickets/ClientTicket.tsx')),
  lazy('/users', 'Colleagues', () => import('./team/Colleagues.tsx')),
  lazy('/profile', 'OwnProfile', () => import('./team/OwnProfile.tsx')),
  shown('*', <Result status="warning" title="There is no such page." />),
];

const crash = (
  <Result
    status="error"
    title={DEFAULT_FAILURE}
    extra={<Button href="/portal">Start again</Button>}
  />
);

export const router = createBrowserRouter(
  [
    {
      errorElement: crash,
      hydrateFallbackElement: <div />,
      children: [
        shown('/sign-in', <PortalSignIn />),
        shown('/magic', <MagicLink />),
        shown('/invitation', <AcceptInvitation />),
        { element: <PortalShell />, children: screens },
      ],
    },
  ],
  { basename: '/portal' },
);
