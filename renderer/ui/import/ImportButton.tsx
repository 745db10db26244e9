import { UploadOutlined } from '@ant-design/icons';
import { Button, Flex, Form, Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { MEGABYTE } from '#shared/contract/files.ts';
import { MAX_IMPORT_ROWS, spreadsheetUpload } from '#shared/contract/imports.ts';
import { counted } from '#shared/rules/text.ts';
import { download } from '#renderer/data/files.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { ActionButton } from '../ActionButton.tsx';
import { FilePicker } from '../FilePicker.tsx';
import { OrganisationPicker, useOnlyWarehouse, WarehousePicker } from '../form/pickers.tsx';
import { ImportStatus } from './ImportStatus.tsx';
import { useImport, type ImportEndpoint } from './use-import.ts';

interface ImportProps {
  /** One entry of the file, in lower case: "order". */
  noun: string;
  endpoints: { upload: ImportEndpoint; template: Endpoint };
  /** The user chooses one if this is left out. */
  organisationId?: number;
}

const LIMITS = `${spreadsheetUpload.maxBytes / MEGABYTE} MB and ${counted(MAX_IMPORT_ROWS, 'row')}`;

interface StepsProps extends Omit<ImportProps, 'organisationId'> {
  target: { id: number | undefined; warehouse_id?: number };
  /** What has yet to be chosen before a file can be. */
  missing: string | undefined;
  onClose(): void;
}

function Steps({ noun, endpoints, target, missing, onClose }: StepsProps): ReactNode {
  const { stage, fileName, check, start } = useImport(endpoints.upload, target);
  const pending =
    stage.name === 'checked' && stage.report.problems.length === 0 ? stage.report.pending : 0;
  return (
    <Flex vertical gap={12}>
      <FilePicker
        accept=".csv,.tsv,.txt,.xlsx"
        hint={missing ?? `Our template or a Shopify export, as CSV or .xlsx, up to ${LIMITS}`}
        chosen={fileName}
        disabled={missing !== undefined || stage.name === 'importing'}
        onPick={(file) => void check(file)}
      />
      <ImportStatus stage={stage} noun={noun} />
      <Flex justify="space-between">
        <ActionButton
          refusal={target.id ? undefined : missing}
          onAction={() => download(endpoints.template, { id: target.id })}
        >
          Download template
        </ActionButton>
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
            {pending > 0 ? `Import ${counted(pending, noun)}` : 'Import'}
          </ActionButton>
        )}
      </Flex>
    </Flex>
  );
}

function ImportDialog({ organisationId, ...props }: ImportProps & { onClose(): void }): ReactNode {
  const [id, setId] = useState(organisationId);
  const [chosenWarehouse, setWarehouse] = useState<number>();
  const onlyWarehouse = useOnlyWarehouse();
  const warehouse_id = chosenWarehouse ?? onlyWarehouse;
  const needsWarehouse = 'warehouse_id' in props.endpoints.upload.input.shape;
  const unchosen = [
    id ? [] : 'an organisation',
    needsWarehouse && !warehouse_id ? 'a warehouse' : [],
  ].flat();
  return (
    <Modal
      open
      width={860}
      style={{ top: 40 }}
      title={`Upload ${props.noun}s`}
      footer={null}
      mask={{ closable: false }}
      onCancel={props.onClose}
    >
      <Form className="form-grid" layout="vertical">
        <Form.Item className="span-6" label="Organisation" required>
          <OrganisationPicker
            aria-label="Organisation"
            value={id}
            disabled={organisationId !== undefined}
            onChange={setId}
          />
        </Form.Item>
        {needsWarehouse && (
          <Form.Item className="span-6" label="Warehouse" required>
            <WarehousePicker aria-label="Warehouse" value={warehouse_id} onChange={setWarehouse} />
          </Form.Item>
        )}
      </Form>
      {/* A check holds only for the target that it was made for. */}
      <Steps
        key={`${id} ${chosenWarehouse}`}
        {...props}
        target={{ id, warehouse_id }}
        missing={unchosen.length > 0 ? `Choose ${unchosen.join(' and ')} first` : undefined}
      />
    </Modal>
  );
}

export function ImportButton(props: ImportProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ActionButton
        icon={<UploadOutlined aria-hidden />}
        refusal={useRefusal()(props.endpoints.upload)}
        onAction={() => setOpen(true)}
      >
        {`Upload ${props.noun}s`}
      </ActionButton>
      {isOpen && <ImportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
