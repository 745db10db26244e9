import { CustomerServiceOutlined, TeamOutlined, UserOutlined } from '@ant-design/icons';
import type { Permission } from '#shared/rules/permissions.ts';

interface Entry {
  label: string;
  Icon: typeof UserOutlined;
  path: string;
  permission: Permission;
}

export const MENU: readonly Entry[] = [
  { label: 'Support', Icon: CustomerServiceOutlined, path: '/tickets', permission: 'chat:general' },
  { label: 'Users', Icon: TeamOutlined, path: '/users', permission: 'users:invite' },
  { label: 'My Profile', Icon: UserOutlined, path: '/profile', permission: 'overview:general' },
];
