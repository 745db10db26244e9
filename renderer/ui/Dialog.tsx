import { Modal, type ModalProps } from 'antd';
import { useRef, type ReactNode } from 'react';
import { useFocusReturn } from './use-focus-return.ts';

/** Open for as long as it is rendered. A `Modal` that goes without being closed would lose the focus. */
export function Dialog(props: Omit<ModalProps, 'open'>): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  useFocusReturn();
  function startInForm(): void {
    const form = panel.current?.querySelector('form:not(:focus-within)');
    form?.querySelector<HTMLElement>(':is(input, textarea):enabled')?.focus();
  }
  return <Modal open panelRef={panel} afterOpenChange={startInForm} {...props} />;
}
