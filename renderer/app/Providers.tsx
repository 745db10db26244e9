import { QueryClientProvider } from '@tanstack/react-query';
import { App, ConfigProvider, type ThemeConfig } from 'antd';
import english from 'antd/es/locale/en_GB';
import type { ReactNode } from 'react';
import { queryClient } from '#renderer/data/cache.ts';
import { NoticeBar } from './NoticeBar.tsx';

const THEME: ThemeConfig = {
  token: {
    colorWarningText: '#9a5b00',
    colorSuccessText: '#237804',
    colorPrimary: '#0f6b63',
    colorPrimaryBg: '#e2f2ef',
    colorPrimaryBgHover: '#d0e9e5',
    colorLink: '#0f6b63',
    colorBgLayout: '#f4f6f7',
    colorTextDescription: '#5f6b72',
    fontSize: 13,
    borderRadius: 6,
    // Nobody who does this all day wants to wait for a dialog to slide in.
    motion: false,
  },
  components: {
    Button: { primaryShadow: 'none' },
    Card: { bodyPadding: 16 },
    Form: { itemMarginBottom: 12, verticalLabelPadding: '0 0 2px' },
    Layout: { headerBg: '#ffffff', headerHeight: 48, headerPadding: '0 16px', siderBg: '#ffffff' },
    Menu: { itemHeight: 26, itemMarginBlock: 0, activeBarBorderWidth: 0, groupTitleFontSize: 11 },
    Table: { cellPaddingBlockSM: 6 },
  },
};

/** What every screen stands in, in the app and in the portal. */
export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <ConfigProvider theme={THEME} locale={english} wave={{ disabled: true }}>
      <App>
        <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>
        <NoticeBar />
      </App>
    </ConfigProvider>
  );
}
