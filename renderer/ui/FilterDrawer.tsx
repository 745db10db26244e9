import { FilterOutlined } from '@ant-design/icons';
import { Button, Drawer, Flex, Form } from 'antd';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { List } from '#renderer/data/use-list.ts';

/** How a filter is written in the address. */
type FilterKind = 'text' | 'choices' | 'id' | 'ids';

interface FilterDrawerProps {
  list: List<unknown>;
  kinds: Record<string, FilterKind>;
  /** For two columns of fields. */
  isWide?: boolean;
  /** One field for each of `kinds`. */
  children: ReactNode;
}

function fieldValue(kind: FilterKind, text: string | undefined): unknown {
  if (kind === 'text' || text === undefined) return text;
  if (kind === 'id') return Number(text);
  return kind === 'ids' ? text.split(',').map(Number) : text.split(',');
}

export function FilterDrawer({ list, kinds, isWide, children }: FilterDrawerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const names = Object.keys(kinds);
  const active = names.filter((name) => list.filters[name]).length;

  function apply(values: Record<string, string | unknown[] | null | undefined>): void {
    list.setFilters(Object.fromEntries(names.map((name) => [name, String(values[name] ?? '')])));
    setOpen(false);
  }

  const current = Object.entries(kinds).map(([name, kind]) => [
    name,
    fieldValue(kind, list.filters[name]),
  ]);
  return (
    <>
      <Button icon={<FilterOutlined aria-hidden />} onClick={() => setOpen(true)}>
        {active > 0 ? `Filters (${active})` : 'Filters'}
      </Button>
      <Drawer
        title="Filters"
        size={isWide ? 560 : undefined}
        open={isOpen}
        onClose={() => setOpen(false)}
        destroyOnHidden
      >
        <Form
          name="filters"
          layout="vertical"
          initialValues={Object.fromEntries(current)}
          onFinish={apply}
          onKeyDownCapture={applyOnEnter}
        >
          {children}
          <Flex justify="end" gap={8}>
            <Button onClick={() => apply({})}>Clear</Button>
            <Button type="primary" htmlType="submit">
              Apply
            </Button>
          </Flex>
        </Form>
      </Drawer>
    </>
  );
}

/** A select keeps Enter to itself. That is right only while its list is open. */
function applyOnEnter(event: KeyboardEvent<HTMLFormElement>): void {
  const isInClosedSelect = (event.target as HTMLElement).getAttribute('aria-expanded') === 'false';
  if (event.key !== 'Enter' || !isInClosedSelect) return;
  event.stopPropagation();
  event.preventDefault();
  event.currentTarget.requestSubmit();
}
