import { InboxOutlined } from '@ant-design/icons';
import { Upload } from 'antd';
import type { ReactNode } from 'react';

interface FilePickerProps {
  accept: string;
  hint: string;
  chosen: string | undefined;
  disabled?: boolean;
  onPick(file: File): void;
}

/** The page is handed the file's contents and name, and never learns its folder. */
export function FilePicker({ accept, hint, chosen, disabled, onPick }: FilePickerProps): ReactNode {
  function take(file: File): typeof Upload.LIST_IGNORE {
    onPick(file);
    return Upload.LIST_IGNORE;
  }
  return (
    <Upload.Dragger
      className="file-picker"
      accept={accept}
      disabled={disabled}
      showUploadList={false}
      beforeUpload={take}
    >
      <div aria-disabled={disabled}>
        <InboxOutlined aria-hidden /> <strong>{chosen ?? 'Choose a file, or drop it here'}</strong>
      </div>
      <div className="hint">{hint}</div>
    </Upload.Dragger>
  );
}
