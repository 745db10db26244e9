import { PictureOutlined } from '@ant-design/icons';
import { Avatar, Button, Upload } from 'antd';
import type { ReactNode } from 'react';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { readPicture } from '#renderer/data/files.ts';
import { notify } from '#renderer/data/notices.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { useCommand } from '#renderer/data/use-command.ts';
import { ActionButton } from './ActionButton.tsx';

export function Thumbnail({
  url,
  size = 24,
}: {
  url: string | null | undefined;
  size?: number;
}): ReactNode {
  return (
    <Avatar
      className="thumbnail"
      shape="square"
      size={size}
      src={url ?? undefined}
      icon={<PictureOutlined aria-hidden />}
      alt=""
    />
  );
}

interface PictureButtonProps {
  endpoint: Endpoint;
  input?: object;
  refusal?: string;
  /** What the picture is sent as, where WebP will not do. */
  type?: 'image/png';
  onDone?(): void;
  children: string;
}

export function PictureButton({
  endpoint,
  input,
  refusal,
  type,
  onDone,
  children,
}: PictureButtonProps): ReactNode {
  const upload = useCommand(endpoint);
  const reason = useRefusal()(endpoint) ?? refusal;

  async function send(picked: File): Promise<void> {
    notify.working('Uploading..Please Wait');
    await upload({ ...input, file: await readPicture(picked, type) });
    notify.done('File uploaded');
    onDone?.();
  }

  function take(picked: File): typeof Upload.LIST_IGNORE {
    send(picked).catch(notify.failed);
    return Upload.LIST_IGNORE;
  }

  if (reason) return <ActionButton refusal={reason}>{children}</ActionButton>;
  return (
    <Upload accept=".png,.jpg,.jpeg,.webp" showUploadList={false} beforeUpload={take}>
      <Button>{children}</Button>
    </Upload>
  );
}
