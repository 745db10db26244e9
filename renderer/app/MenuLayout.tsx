import { MenuOutlined } from '@ant-design/icons';
import { Button, Drawer, Grid, Layout } from 'antd';
import { useState, type ComponentType, type ReactNode } from 'react';
import { Outlet } from 'react-router-dom';

const MENU_WIDTH = 188;

interface MenuLayoutProps {
  className?: string;
  /** It is given the button that opens the menu, where that is a drawer. */
  top(menuButton: ReactNode): ReactNode;
  Menu: ComponentType<{ onChoose?(): void }> | undefined;
}

/** The route's screen beside a side menu, which becomes a drawer in a narrow window. */
export function MenuLayout({ className = '', top, Menu }: MenuLayoutProps): ReactNode {
  const { lg: isWide = true } = Grid.useBreakpoint();
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const close = (): void => setDrawerOpen(false);
  const menuButton = (
    <Button
      type="text"
      aria-label="Open menu"
      icon={<MenuOutlined />}
      onClick={() => setDrawerOpen(true)}
    />
  );
  return (
    <Layout className={`shell ${className}`}>
      {top(Menu && !isWide && menuButton)}
      <Layout hasSider>
        {Menu && isWide && (
          <Layout.Sider width={MENU_WIDTH}>
            <Menu />
          </Layout.Sider>
        )}
        <Layout.Content className="content">
          <Outlet />
        </Layout.Content>
      </Layout>
      {Menu && !isWide && (
        <Drawer
          title="Menu"
          placement="left"
          size={MENU_WIDTH + 48}
          open={isDrawerOpen}
          onClose={close}
        >
          <Menu onChoose={close} />
        </Drawer>
      )}
    </Layout>
  );
}
