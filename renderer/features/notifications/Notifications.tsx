import { BellOutlined } from '@ant-design/icons';
import { Badge, Button, Flex, Popover } from 'antd';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { showInstant } from '#renderer/ui/columns.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { MarkAllRead, NOTHING_HERE, NotificationLink } from './parts.tsx';

const WIDTH = 350;
const LATEST = 8;

export function Notifications(): ReactNode {
  const query = useReply(api.notifications.list, { per_page: LATEST });
  const [isOpen, setOpen] = useState(false);
  const unread = query.data?.unread_count ?? 0;
  const close = (): void => setOpen(false);

  const content = (
    <section aria-label="Notifications">
      <Flex justify="space-between" align="center">
        <strong>Notifications</strong>
        <span>
          <MarkAllRead unread={unread} isSmall />
          <Link to={paths.notifications} onClick={close}>
            See all
          </Link>
        </span>
      </Flex>
      <Loaded query={query}>
        {({ notifications }) => (
          <div className="latest-notifications">
            {notifications.length === 0 && NOTHING_HERE}
            {notifications.map((each) => (
              <NotificationLink
                key={each.id}
                notification={each}
                detail={showInstant(each.created_at)}
                onOpen={close}
              />
            ))}
          </div>
        )}
      </Loaded>
    </section>
  );
  return (
    <Popover
      trigger="click"
      placement="bottomRight"
      arrow={false}
      open={isOpen}
      onOpenChange={setOpen}
      content={content}
      destroyOnHidden
      styles={{ root: { width: WIDTH } }}
    >
      <Badge count={unread} size="small" offset={[-5, 6]} title={`${unread} unread`}>
        <Button type="text" aria-label="Notifications" icon={<BellOutlined />} />
      </Badge>
    </Popover>
  );
}
