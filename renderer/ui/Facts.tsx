import { Descriptions } from 'antd';
import type { ReactNode } from 'react';

interface FactsProps {
  /** By label. Blank ones are left out. */
  facts: Record<string, ReactNode>;
  columns?: number;
}

export function Facts({ facts, columns = 2 }: FactsProps): ReactNode {
  const items = Object.entries(facts)
    .filter(([, value]) => value || value === 0)
    .map(([label, children]) => ({ key: label, label, children }));
  return (
    <Descriptions className="facts" size="small" colon={false} column={columns} items={items} />
  );
}

export function Lines({ lines }: { lines: readonly string[] }): ReactNode {
  return <span className="lines">{lines.filter(Boolean).join('\n')}</span>;
}
