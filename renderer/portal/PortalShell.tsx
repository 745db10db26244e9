import { LogoutOutlined, MenuOutlined } from '@ant-design/icons';
import { Button, Drawer, Grid, Layout, Menu } from 'antd';
import { useAtomValue } from 'jotai';
import { useState, type ReactNode } from 'react';
import { Link, Navigate, Outlet, useLocation, useNavigate } from 'react-router-dom';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { portalIdentityAtom, signOut, usePermission, usePortalIdentity } from './identity.ts';
import { MENU } from './menu.ts';

const MENU_WIDTH = 188;

function PortalMenu({ onChoose }: { onChoose?(): void }): ReactNode {
  const navigate = useNavigate();
  const may = usePermission();
  const [, section = ''] = useLocation().pathname.split('/');
  const items = MENU.filter(({ permission }) => may(permission)).map(({ path, label, Icon }) => ({
    key: path,
    label,
    icon: <Icon aria-hidden />,
  }));
  return (
    <nav className="side-menu" aria-label="Main">
      <Menu
        mode="inline"
        inlineIndent={12}
        items={items}
        selectedKeys={[`/${section}`]}
        onClick={({ key }) => {
          void navigate(key);
          onChoose?.();
        }}
      />
    </nav>
  );
}

function SignedIn(): ReactNode {
  const { organisation_name, company_name } = usePortalIdentity();
  const { lg: isWide = true } = Grid.useBreakpoint();
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  return (
    <Layout className="shell portal">
      <Layout.Header className="top-bar">
        {!isWide && (
          <Button
            type="text"
            aria-label="Open menu"
            icon={<MenuOutlined />}
            onClick={() => setDrawerOpen(true)}
          />
        )}
        <Link className="names" to="/">
          {' '}
          <span className="brand">{company_name}</span>{' '}
          <span className="hint">{organisation_name}</span>{' '}
        </Link>
        <ActionButton
          type="text"
          aria-label="Log Out"
          title="Log Out"
          icon={<LogoutOutlined />}
          onAction={signOut}
        />
      </Layout.Header>
      <Layout hasSider>
        {isWide && (
          <Layout.Sider width={MENU_WIDTH}>
            <PortalMenu />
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
          <PortalMenu onChoose={() => setDrawerOpen(false)} />
        </Drawer>
      )}
    </Layout>
  );
}

export function PortalShell(): ReactNode {
  const identity = useAtomValue(portalIdentityAtom);
  const { pathname, search } = useLocation();
  if (identity === undefined) return null;
  return identity ? (
    <SignedIn key={identity.id} />
  ) : (
    <Navigate to="/sign-in" state={{ referrer: pathname + search }} replace />
  );
}
