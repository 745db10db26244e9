import { useQuery } from '@tanstack/react-query';
import { Avatar, Button, Menu } from 'antd';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import { fullName, titleCase } from '#shared/rules/text.ts';
import { ask } from '#renderer/data/desktop.ts';
import { notify } from '#renderer/data/notices.ts';
import { useIdentity, useRefusal } from '#renderer/data/session.ts';
import { avatarFor } from '#renderer/ui/avatars.ts';
import { Lines } from '#renderer/ui/Facts.tsx';
import { unsavedPage, useDiscardQuestion } from '#renderer/ui/form/unsaved.ts';
import { paths } from '#renderer/ui/paths.ts';
import { Popup } from '#renderer/ui/Popup.tsx';

const POPUP_WIDTH = 200;

export function useSignOut(): () => Promise<void> {
  const askToDiscard = useDiscardQuestion();
  return async () => {
    if (!unsavedPage.exists() || (await askToDiscard())) await ask('session:sign-out', undefined);
  };
}

function Diagnostics(): ReactNode {
  const { data } = useQuery({
    queryKey: ['diagnostics'],
    queryFn: () => ask('workstation:diagnostics', undefined),
  });
  if (!data) return null;
  const keyring = data.keepsSession
    ? 'Session kept in the keyring'
    : 'No keyring: session in memory';
  return (
    <div className="account-note hint">
      <Lines
        lines={[`Packhouse ${data.version}`, `Electron ${data.electron}`, data.server, keyring]}
      />
    </div>
  );
}

export function AccountPopup(): ReactNode {
  const identity = useIdentity();
  const navigate = useNavigate();
  const signOut = useSignOut();
  const [isOpen, setOpen] = useState(false);
  const teamRefusal = useRefusal()(api.staff.create);
  const items = [
    {
      key: 'profile',
      label: 'My Profile',
      onClick: () => void navigate(`${paths.settings}/profile`),
    },
    {
      key: 'team',
      label: 'Manage Team',
      disabled: teamRefusal !== undefined,
      title: teamRefusal,
      onClick: () => void navigate(`${paths.settings}/users`),
    },
    { key: 'out', label: 'Log Out', onClick: () => void signOut().catch(notify.failed) },
  ];
  const content = (
    <section aria-label="Account">
      <div className="account-note">
        <strong>{fullName(identity)}</strong>
        <div className="hint">{titleCase(identity.role)}</div>
      </div>
      <Menu selectable={false} items={items} onClick={() => setOpen(false)} />
      {identity.is_dev && <Diagnostics />}
    </section>
  );
  return (
    <Popup
      content={content}
      isOpen={isOpen}
      onOpenChange={setOpen}
      styles={{ root: { width: POPUP_WIDTH }, container: { padding: 4 } }}
    >
      <Button type="text" shape="circle" aria-label="Account">
        <Avatar size={30} src={identity.avatar_url ?? avatarFor(identity.id)} alt="" />
      </Button>
    </Popup>
  );
}
