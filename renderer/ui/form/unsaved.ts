import { App } from 'antd';
import { useEffect, useEffectEvent } from 'react';
import { useBlocker } from 'react-router-dom';

let isPageEdited = false;

/** Whether the form that fills the present page has changes that are not saved. */
export const unsavedPage = {
  exists: (): boolean => isPageEdited,
  mark: (): void => void (isPageEdited = true),
  forget: (): void => void (isPageEdited = false),
};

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

/** Asks before leaving the page while `unsavedPage` is marked. */
export function useLeaveGuard(): void {
  const blocker = useBlocker(unsavedPage.exists);
  const askToDiscard = useDiscardQuestion();
  const settle = useEffectEvent(async () =>
    (await askToDiscard()) ? blocker.proceed?.() : blocker.reset?.(),
  );
  useEffect(() => {
    if (blocker.state === 'blocked') void settle();
  }, [blocker.state]);
  useEffect(() => unsavedPage.forget, []);
}
