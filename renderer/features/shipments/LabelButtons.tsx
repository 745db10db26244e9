import { Flex } from 'antd';
import { useState, type ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { LabelPreview } from '#shared/contract/labels.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { counted } from '#shared/rules/text.ts';
import { download } from '#renderer/data/files.ts';
import { printWithNotice } from '#renderer/data/printing.ts';
import { call } from '#renderer/data/transport.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';

export function LabelPages({
  preview: { pages, page_count },
}: {
  preview: LabelPreview;
}): ReactNode {
  return (
    <Flex gap={12} wrap align="end">
      {pages.map((page, index) => (
        <img
          key={page}
          className="label-preview"
          alt={`Label ${index + 1}`}
          src={page.startsWith('data:') ? page : `data:image/svg+xml,${encodeURIComponent(page)}`}
        />
      ))}
      {page_count > pages.length && (
        <span className="hint">{`and ${page_count - pages.length} more`}</span>
      )}
    </Flex>
  );
}

function printLabel(id: number): Promise<void> {
  const title = `Label for ${orderNumber(id)}`;
  return printWithNotice({ endpoint: api.shipments.label, input: { id }, title, paper: 'label' });
}

/** For an order whose labels were drawn or bought here. */
export function LabelButtons({ id }: { id: number }): ReactNode {
  return (
    <>
      <ActionButton onAction={() => download(api.shipments.label, { id })}>Save label</ActionButton>
      <ActionButton onAction={() => printLabel(id)}>Print label</ActionButton>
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
        <Dialog
          centered
          width={preview.page_count > 1 ? 700 : 360}
          title={counted(preview.page_count, 'label')}
          footer={null}
          onCancel={() => setPreview(undefined)}
        >
          <LabelPages preview={preview} />
        </Dialog>
      )}
    </>
  );
}
