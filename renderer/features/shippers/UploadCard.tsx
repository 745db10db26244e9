import { UploadOutlined } from '@ant-design/icons';
import { Button, Flex, Modal, Radio } from 'antd';
import { useState, type ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { counted } from '#shared/rules/text.ts';
import { download } from '#renderer/data/files.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { FilePicker } from '#renderer/ui/FilePicker.tsx';
import { ImportStatus } from '#renderer/ui/import/ImportStatus.tsx';
import { useImport } from '#renderer/ui/import/use-import.ts';

const { upload, template } = api.shippers.prices;

const HINT =
  'CSV or .xlsx, with a row for each service, zone and weight. It adds the services and zones that are new';

const GST_CHOICES = [
  { value: false, label: 'Its costs are before GST' },
  { value: true, label: 'Its costs include GST' },
];

interface StepsProps {
  id: number;
  includesGst: boolean | undefined;
  onClose(): void;
}

function Steps({ id, includesGst, onClose }: StepsProps): ReactNode {
  const { stage, fileName, check, start } = useImport(upload, { id, includes_gst: includesGst });
  const pending =
    stage.name === 'checked' && stage.report.problems.length === 0 ? stage.report.pending : 0;
  return (
    <>
      <FilePicker
        accept=".csv,.tsv,.txt,.xlsx"
        hint={includesGst === undefined ? 'First say whether the card includes GST' : HINT}
        chosen={fileName}
        disabled={includesGst === undefined || stage.name === 'importing'}
        onPick={(file) => void check(file)}
      />
      <ImportStatus stage={stage} noun="price" />
      <Flex justify="space-between">
        <ActionButton onAction={() => download(template, { id })}>Download template</ActionButton>
        {stage.name === 'done' ? (
          <Button type="primary" onClick={onClose}>
            Done
          </Button>
        ) : (
          <ActionButton
            type="primary"
            refusal={
              pending > 0
                ? undefined
                : 'Choose a file that has something to import, and no problems'
            }
            onAction={start}
          >
            {pending > 0 ? `Import ${counted(pending, 'price')}` : 'Import'}
          </ActionButton>
        )}
      </Flex>
    </>
  );
}

/** There is no default for GST: a wrong guess would put every price out by a tenth. */
function CardDialog({ id, onClose }: Omit<StepsProps, 'includesGst'>): ReactNode {
  const [includesGst, setIncludesGst] = useState<boolean>();
  return (
    <Modal
      open
      width={860}
      style={{ top: 40 }}
      title="Upload rate card"
      footer={null}
      mask={{ closable: false }}
      onCancel={onClose}
    >
      <Flex vertical gap={12}>
        <Radio.Group
          options={GST_CHOICES}
          value={includesGst}
          onChange={({ target }) => setIncludesGst(target.value)}
        />
        <Steps key={String(includesGst)} id={id} includesGst={includesGst} onClose={onClose} />
      </Flex>
    </Modal>
  );
}

export function UploadCard({ shipperId }: { shipperId: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ActionButton
        icon={<UploadOutlined aria-hidden />}
        refusal={useRefusal()(upload)}
        onAction={() => setOpen(true)}
      >
        Upload rate card
      </ActionButton>
      {isOpen && <CardDialog id={shipperId} onClose={() => setOpen(false)} />}
    </>
  );
}
