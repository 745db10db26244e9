import type { ButtonProps } from 'antd';
import type { ReactNode } from 'react';
import type { Endpoint, InputOf } from '#shared/contract/endpoint.ts';
import { notify } from '#renderer/data/notices.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { useCommand } from '#renderer/data/use-command.ts';
import { ActionButton } from './ActionButton.tsx';

interface DeleteButtonProps<E extends Endpoint> extends Pick<ButtonProps, 'type' | 'size'> {
  endpoint: E;
  input: InputOf<E>;
  name: string;
  onDeleted?(): void;
}

export function DeleteButton<E extends Endpoint>({
  endpoint,
  input,
  name,
  onDeleted,
  ...button
}: DeleteButtonProps<E>): ReactNode {
  const remove = useCommand(endpoint);
  const confirm = {
    title: `Delete ${name}?`,
    content: 'Past records that use it are kept.',
    answer: 'Delete',
  };

  async function act(): Promise<void> {
    notify.working('Deleting..');
    await remove(input);
    notify.done(`Deleted ${name}`);
    onDeleted?.();
  }

  return (
    <ActionButton
      {...button}
      danger
      refusal={useRefusal()(endpoint)}
      confirm={confirm}
      onAction={act}
    >
      Delete
    </ActionButton>
  );
}
