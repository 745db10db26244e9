import { Alert } from 'antd';
import { useAtomValue } from 'jotai';
import { useEffect, useState, type ReactNode } from 'react';
import { noticeAtom, notify, type Notice } from '#renderer/data/notices.ts';

/** How long a notice stays once the pointer, which holds it open, has left. */
const RESUME_MS = 2000;

function TimedNotice({ notice }: { notice: Notice }): ReactNode {
  const [remainingMs, setRemainingMs] = useState(notice.lastsMs);
  useEffect(() => {
    const timer = remainingMs === undefined ? undefined : setTimeout(notify.clear, remainingMs);
    return () => clearTimeout(timer);
  }, [remainingMs]);

  return (
    <Alert
      className="notice-bar"
      type={notice.tone}
      title={notice.text}
      showIcon
      closable={{ onClose: notify.clear, 'aria-label': 'Dismiss' }}
      onMouseEnter={() => setRemainingMs(undefined)}
      onMouseLeave={() => setRemainingMs(notice.lastsMs && RESUME_MS)}
    />
  );
}

export function NoticeBar(): ReactNode {
  const notice = useAtomValue(noticeAtom);
  return notice && <TimedNotice key={notice.id} notice={notice} />;
}
