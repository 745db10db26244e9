import type { ReactNode } from 'react';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { DeleteButton } from '#renderer/ui/DeleteButton.tsx';
import { IN_ROW } from '#renderer/ui/form/FormButton.tsx';

interface DeleteRateProps {
  endpoint: Endpoint;
  input: { warehouse_id: number; id: number };
  name: string;
  refusal: string | undefined;
}

export function DeleteRate({ refusal, ...button }: DeleteRateProps): ReactNode {
  if (!refusal) return <DeleteButton {...IN_ROW} {...button} />;
  return (
    <ActionButton {...IN_ROW} refusal={refusal}>
      Delete
    </ActionButton>
  );
}
