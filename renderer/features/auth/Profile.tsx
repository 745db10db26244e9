import { Avatar, Flex } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { fullName, titleCase } from '#shared/rules/text.ts';
import { notify } from '#renderer/data/notices.ts';
import { useIdentity } from '#renderer/data/session.ts';
import { avatarFor } from '#renderer/ui/avatars.ts';
import { Facts } from '#renderer/ui/Facts.tsx';
import { PasswordField } from '#renderer/ui/form/fields.tsx';
import { FormButton } from '#renderer/ui/form/FormButton.tsx';

export function Profile(): ReactNode {
  const identity = useIdentity();
  return (
    <Flex gap={24} align="start">
      <Avatar size={80} src={avatarFor(identity.id)} alt="" />
      <Flex vertical gap={12} align="start" flex={1}>
        <Facts
          columns={1}
          facts={{
            Name: fullName(identity),
            Email: identity.email,
            Role: titleCase(identity.role),
          }}
        />
        <FormButton
          title="Change password"
          endpoint={api.auth.changePassword}
          onSaved={() =>
            notify.done('Your password is changed, and your other sessions have ended')
          }
        >
          <PasswordField name="current_password" label="Current password" />
          <PasswordField name="password" label="New password" hint="At least 10 characters" />
        </FormButton>
      </Flex>
    </Flex>
  );
}
