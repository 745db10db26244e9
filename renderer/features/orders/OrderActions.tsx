import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { OrderRow } from '#shared/api/orders.ts';
import { orderNumber, orderWorkflow, type OrderAction } from '#shared/rules/order-status.ts';
import { statusRefusal } from '#shared/rules/workflow.ts';
import { ask } from '#renderer/data/desktop.ts';
import { download } from '#renderer/data/files.ts';
import { notify } from '#renderer/data/notices.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { useCommand } from '#renderer/data/use-command.ts';
import { describeLabelOutcome } from '#renderer/data/workstation.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { forgetSent } from '../packing/sent.ts';

export function OrderActions({
  order,
}: {
  order: OrderRow & { actions: OrderAction[] };
}): ReactNode {
  const { id, reference, status, actions, tracking_id } = order;
  const navigate = useNavigate();
  const refusal = useRefusal();
  const confirm = useCommand(api.orders.confirm);
  const deliver = useCommand(api.orders.deliver);
  const cancel = useCommand(api.orders.cancel);

  async function reprint(): Promise<void> {
    notify.done(describeLabelOutcome(await ask('label:print', { id })));
    forgetSent(id);
  }

  async function change(command: typeof cancel): Promise<void> {
    await command({ id });
    notify.done('Status Updated');
  }

  return (
    <>
      <ActionButton
        danger
        refusal={refusal(api.orders.cancel) ?? statusRefusal(orderWorkflow, 'cancel', status)}
        confirm={{
          title: `Cancel order ${reference}?`,
          content: 'Its stock is freed for other orders.',
          answer: 'Cancel order',
        }}
        onAction={() => change(cancel)}
      >
        Cancel order
      </ActionButton>
      <ActionButton onAction={() => download(api.packing.packingList, { id })}>
        Packing list
      </ActionButton>
      {tracking_id && (
        <>
          <ActionButton onAction={() => download(api.packing.label, { id })}>
            Save label
          </ActionButton>
          <ActionButton onAction={reprint}>Reprint label</ActionButton>
        </>
      )}
      {actions.includes('confirm') && (
        <ActionButton
          type="primary"
          refusal={refusal(api.orders.confirm)}
          onAction={() => change(confirm)}
        >
          Confirm
        </ActionButton>
      )}
      {actions.includes('pack') && (
        <ActionButton
          type="primary"
          refusal={refusal(api.packing.finish)}
          onAction={() => navigate(paths.packing, { state: { code: orderNumber(id) } })}
        >
          Pack
        </ActionButton>
      )}
      {actions.includes('deliver') && (
        <ActionButton
          refusal={refusal(api.orders.deliver)}
          confirm={{ title: `Mark ${reference} as delivered?`, answer: 'Mark delivered' }}
          onAction={() => change(deliver)}
        >
          Mark delivered
        </ActionButton>
      )}
    </>
  );
}
