import { Empty } from 'antd';
import type { ReactNode } from 'react';

/** `isBrief` is for lists that can be neither filtered nor added to. */
export function EmptyState({ isBrief = false }: { isBrief?: boolean }): ReactNode {
  if (isBrief) return <p className="hint">Oops! Looks like data does not exist yet.</p>;
  const description = (
    <>
      <strong>Oops! No Records found</strong>
      <div>Check your filters, or create a record.</div>
    </>
  );
  return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={description} />;
}
