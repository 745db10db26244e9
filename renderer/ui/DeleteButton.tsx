import type { ButtonProps } from 'antd';
import type { ReactNode } from 'react';
import type { Endpoint, InputOf } from '#shared/contract/endpoint.ts';
import { CommandButton } from './CommandButton.tsx';

type Look = Pick<ButtonProps, 'type' | 'size'>;

interface DeleteButtonProps<E extends Endpoint> extends Look {
  endpoint: E;
  input: InputOf<E>;
  name: string;
  refusal?: string;
  onDone?(): void;
}

export function DeleteButton<E extends Endpoint>({
  name,
  ...button
}: DeleteButtonProps<E>): ReactNode {
  const confirm = {
    title: `Delete ${name}?`,
    content: 'Past records that use it are kept.',
    answer: 'Delete',
  };
  return (
    <CommandButton
      {...button}
      danger
      confirm={confirm}
      working="Deleting.."
      done={`Deleted ${name}`}
    >
      Delete
    </CommandButton>
  );
}

interface ArchiveButtonProps extends Look {
  endpoints: { archive: Endpoint; unarchive: Endpoint };
  id: number;
  name: string;
  isArchived: boolean;
}

export function ArchiveButton({
  endpoints,
  id,
  name,
  isArchived,
  ...look
}: ArchiveButtonProps): ReactNode {
  if (isArchived) {
    return (
      <CommandButton
        {...look}
        endpoint={endpoints.unarchive}
        input={{ id }}
        done="This item has been unarchived successfully."
      >
        Unarchive
      </CommandButton>
    );
  }
  const confirm = {
    title: `Archive ${name}?`,
    content: 'It is put out of use, and can be brought back.',
    answer: 'Archive',
  };
  return (
    <CommandButton
      {...look}
      endpoint={endpoints.archive}
      input={{ id }}
      confirm={confirm}
      done="This item has been archived successfully."
    >
      Archive
    </CommandButton>
  );
}

export function archivedRefusal(isArchived: boolean): string | undefined {
  return isArchived ? 'Unarchive it first' : undefined;
}
