import type { UseQueryResult } from '@tanstack/react-query';
import { Button, Result, Skeleton } from 'antd';
import type { ReactNode } from 'react';
import { failureOf } from '#shared/contract/failure.ts';

export const SKELETON_ROWS = 10;

export function LoadFailure({
  error,
  onRetry,
}: {
  error: unknown;
  onRetry: () => void;
}): ReactNode {
  const { status, message } = failureOf(error);
  const isFinal = status === 403 || status === 404;
  return (
    <Result
      status="warning"
      subTitle={message}
      extra={!isFinal && <Button onClick={onRetry}>Try again</Button>}
    />
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}

/** A skeleton, then the content, or else what went wrong. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  // A failed refresh keeps what is shown, and with it any form that is being filled in.
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <LoadFailure error={query.error} onRetry={() => void query.refetch()} />;
  return <Skeleton active paragraph={{ rows: SKELETON_ROWS }} />;
}
