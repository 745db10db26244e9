import { Spin } from 'antd';
import { useAtomValue } from 'jotai';
import { useEffect, useState, type ReactNode } from 'react';
import { sessionAtom } from '#renderer/data/session.ts';

const HIDE_AFTER_MS = 2000;

/** Covers the window until the session is known. While it fades it blocks no input. */
export function SessionLoader(): ReactNode {
  const isFading = useAtomValue(sessionAtom) !== undefined;
  const [isHidden, setHidden] = useState(false);
  useEffect(() => {
    const timer = isFading ? setTimeout(() => setHidden(true), HIDE_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isFading]);

  if (isHidden) return null;
  return (
    <div className={isFading ? 'session-loader fading' : 'session-loader'} aria-hidden={isFading}>
      <Spin size="large" />
    </div>
  );
}
