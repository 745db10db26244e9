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
import { describeLabelOutcome } from '#renderer/data/workstation.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { CommandButton } from '#renderer/ui/CommandButton.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { forgetSent } from '../packing/sent.ts';

export function OrderActions({
  order,
}: {
  order: OrderRow & { actions: OrderAction[] };
}): ReactNode {
  const { id, reference, status, actions, tracking_id } = order;
  const navigate = useNavigate();
  const packRefusal =
    useRefusal()(api.packing.finish) ??
    (order.on_stop ? `${order.organisation_name} is on stop` : undefined);
  const change = { input: { id }, done: 'Status Updated' };

  async function reprint(): Promise<void> {
    notify.done(describeLabelOutcome(await ask('label:print', { id })));
    forgetSent(id);
  }

  return (
    <>
      <CommandButton
        {...change}
        danger
        endpoint={api.orders.cancel}
        refusal={statusRefusal(orderWorkflow, 'cancel', status)}
        confirm={{
          title: `Cancel order ${reference}?`,
          content: 'Its stock is freed for other orders.',
          answer: 'Cancel order',
        }}
      >
        Cancel order
      </CommandButton>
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
        <CommandButton {...change} type="primary" endpoint={api.orders.confirm}>
          Confirm
        </CommandButton>
      )}
      {actions.includes('pack') && (
        <ActionButton
          type="primary"
          refusal={packRefusal}
          onAction={() => navigate(paths.packing, { state: { code: orderNumber(id) } })}
        >
          Pack
        </ActionButton>
      )}
      {actions.includes('deliver') && (
        <CommandButton
          {...change}
          endpoint={api.orders.deliver}
          confirm={{ title: `Mark ${reference} as delivered?`, answer: 'Mark delivered' }}
        >
          Mark delivered
        </CommandButton>
      )}
    </>
  );
}
