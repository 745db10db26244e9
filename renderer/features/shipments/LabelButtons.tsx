import { Flex, Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { LabelPreview } from '#shared/contract/labels.ts';
import type { RequestOf } from '#shared/ipc.ts';
import { counted } from '#shared/rules/text.ts';
import { ask } from '#renderer/data/desktop.ts';
import { download } from '#renderer/data/files.ts';
import { notify } from '#renderer/data/notices.ts';
import { call } from '#renderer/data/transport.ts';
import { describeLabelOutcome } from '#renderer/data/workstation.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { forgetSent } from '../packing/sent.ts';

export async function printLabel(request: RequestOf<'label:print'>): Promise<void> {
  notify.done(describeLabelOutcome(await ask('label:print', request)));
}

export function LabelPages({
  preview: { pages, page_count },
}: {
  preview: LabelPreview;
}): ReactNode {
  return (
    <Flex gap={12} wrap align="end">
      {pages.map((svg, index) => (
        <img
          key={svg}
          className="label-preview"
          alt={`Label ${index + 1}`}
          src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
        />
      ))}
      {page_count > pages.length && (
        <span className="hint">{`and ${page_count - pages.length} more`}</span>
      )}
    </Flex>
  );
}

/** For an order that has labels of Packhouse's own. */
export function LabelButtons({ id }: { id: number }): ReactNode {
  return (
    <>
      <ActionButton onAction={() => download(api.shipments.label, { id })}>Save label</ActionButton>
      <ActionButton onAction={() => printLabel({ id }).then(() => forgetSent(id))}>
        Print label
      </ActionButton>
    </>
  );
}

export function ViewLabelButton({ id }: { id: number }): ReactNode {
  const [preview, setPreview] = useState<LabelPreview>();
  return (
    <>
      <ActionButton onAction={async () => setPreview(await call(api.shipments.viewLabel, { id }))}>
        View label
      </ActionButton>
      {preview && (
        <Modal
          open
          centered
          width={preview.page_count > 1 ? 700 : 360}
          title={counted(preview.page_count, 'label')}
          footer={null}
          onCancel={() => setPreview(undefined)}
        >
          <LabelPages preview={preview} />
        </Modal>
      )}
    </>
  );
}
