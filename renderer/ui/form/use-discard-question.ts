import { App } from 'antd';

/** Gives a function that asks whether to throw away what has been typed. */
export function useDiscardQuestion(): () => Promise<boolean> {
  const { modal } = App.useApp();
  return async () =>
    modal.confirm({
      title: 'Discard your changes?',
      okText: 'Discard',
      okButtonProps: { danger: true },
      cancelText: 'Keep editing',
    });
}
