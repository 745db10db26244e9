import { Flex, Pagination, Select } from 'antd';
import type { ReactNode } from 'react';
import { PAGE_SIZES } from '#shared/contract/paging.ts';
import type { List, PageSize } from '#renderer/data/use-list.ts';

const SIZE_OPTIONS = [
  ...PAGE_SIZES.map((value) => ({ value, label: String(value) })),
  { value: 'all', label: 'All' },
];

export function Pager({ list }: { list: List<unknown> }): ReactNode {
  const { page, pageSize, total, setPage } = list;
  const size = pageSize === 'all' ? total : pageSize;
  const last = Math.min(page * size, total);
  return (
    <Flex className="pager" justify="end" align="center" gap={12}>
      <span>{`${Math.min((page - 1) * size + 1, last)} - ${last} of ${total}`}</span>
      <Pagination
        size="small"
        current={page}
        pageSize={size}
        total={total}
        showSizeChanger={false}
        onChange={(next) => setPage(next, pageSize)}
      />
      <Select<PageSize>
        aria-label="Rows per page"
        size="small"
        value={pageSize}
        options={SIZE_OPTIONS}
        popupMatchSelectWidth={false}
        onChange={(next) => setPage(1, next)}
      />
    </Flex>
  );
}
