import { Drawer, Grid, Layout } from 'antd';
import { useEffect, useState, type ReactNode } from 'react';
import { Outlet, useLocation, useMatches } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import { useIdentity } from '#renderer/data/session.ts';
import { call } from '#renderer/data/transport.ts';
import { Banners } from './Banners.tsx';
import { SideMenu } from './SideMenu.tsx';
import { TopBar } from './TopBar.tsx';

const MENU_WIDTH = 188;

function usePageViews(): void {
  const { reports_page_views } = useIdentity();
  const { handle, pathname } = useMatches().at(-1) ?? {};
  useEffect(() => {
    if (!reports_page_views || !pathname || typeof handle !== 'string') return;
    // A page view that is lost is no concern of the user's.
    call(api.platform.reportPageView, { route: handle.replace('?', '') }).catch(() => undefined);
  }, [reports_page_views, handle, pathname]);
}

export function Shell(): ReactNode {
  const { lg: isWide = true } = Grid.useBreakpoint();
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const hasMenu = !useLocation().pathname.startsWith('/admin/errors');
  usePageViews();
  return (
    <Layout className="shell">
      <TopBar onMenu={hasMenu && !isWide ? () => setDrawerOpen(true) : undefined} />
      <Banners />
      <Layout hasSider>
        {hasMenu && isWide && (
          <Layout.Sider width={MENU_WIDTH}>
            <SideMenu />
          </Layout.Sider>
        )}
        <Layout.Content className="content">
          <Outlet />
        </Layout.Content>
      </Layout>
      {!isWide && (
        <Drawer
          title="Menu"
          placement="left"
          size={MENU_WIDTH + 48}
          open={isDrawerOpen}
          onClose={() => setDrawerOpen(false)}
        >
          <SideMenu onChoose={() => setDrawerOpen(false)} />
        </Drawer>
      )}
    </Layout>
  );
}
