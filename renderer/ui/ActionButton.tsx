import { App, Button, Tooltip, type ButtonProps } from 'antd';
import { useState, type ReactNode } from 'react';
import { notify } from '#renderer/data/notices.ts';

interface ActionButtonProps extends Omit<ButtonProps, 'onClick' | 'disabled'> {
  /** Why the action is not possible. It disables the button, and shows on hover or focus. */
  refusal?: string;
  /** Asked before acting. `answer` is the label of the button that goes ahead. */
  confirm?: { title: string; content?: string; answer: string };
  /** The button is busy until this settles. A failure goes to the notice bar. */
  onAction?(): unknown;
}

export function ActionButton({
  refusal,
  confirm,
  onAction,
  ...button
}: ActionButtonProps): ReactNode {
  const { modal } = App.useApp();
  const [isBusy, setBusy] = useState(false);

  async function act(): Promise<void> {
    if (confirm) {
      const { title, content, answer } = confirm;
      const question = {
        title,
        content,
        okText: answer,
        cancelText: 'Go back',
        okButtonProps: { danger: button.danger },
        // A second Enter must not destroy anything.
        focusable: { autoFocusButton: button.danger ? 'cancel' : 'ok' },
      } as const;
      if (!(await modal.confirm(question))) return;
    }
    setBusy(true);
    await Promise.try(() => onAction?.()).catch(notify.failed);
    setBusy(false);
  }

  if (refusal !== undefined) {
    // A button with the `disabled` attribute takes no focus, so a keyboard could not ask why.
    return (
      <Tooltip title={refusal} trigger={['hover', 'focus']}>
        <Button
          {...button}
          className={`ant-btn-disabled ${button.className ?? ''}`}
          htmlType="button"
          aria-disabled
        />
      </Tooltip>
    );
  }
  return (
    <Button {...button} loading={isBusy && { delay: 150 }} onClick={() => !isBusy && void act()} />
  );
}
