import { Alert, Button, Flex, Form } from 'antd';
import { useAtomValue } from 'jotai';
import { useState, type ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { failureOf } from '#shared/contract/failure.ts';
import { requests, type RequestOf } from '#shared/ipc.ts';
import { ask } from '#renderer/data/desktop.ts';
import { sessionAtom } from '#renderer/data/session.ts';
import { PasswordField, TextField } from '#renderer/ui/form/fields.tsx';
import { SchemaForm } from '#renderer/ui/form/SchemaForm.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { Welcome } from './Welcome.tsx';

export function SignIn(): ReactNode {
  const status = useAtomValue(sessionAtom)?.status;
  const { referrer = paths.orders } = (useLocation().state ?? {}) as { referrer?: string };
  const [form] = Form.useForm();
  const [isBusy, setBusy] = useState(false);
  const [cause, setCause] = useState<string>();
  if (status === 'signed_in') return <Navigate to={referrer} replace />;
  if (status === 'needs_set_up') return <Navigate to={paths.setUp} replace />;

  async function signIn(credentials: RequestOf<'session:sign-in'>): Promise<void> {
    setCause(undefined);
    await ask('session:sign-in', credentials).catch((error: unknown) =>
      setCause(failureOf(error).message),
    );
  }

  return (
    <Welcome
      title="Sign in"
      greeting="Welcome back"
      message="Orders, stock, labels and invoices for every client, in one place."
    >
      <Flex vertical gap={16}>
        {cause && <Alert type="error" showIcon title="There is some error" description={cause} />}
        <SchemaForm
          schema={requests['session:sign-in']}
          form={form}
          onSubmit={signIn}
          onBusy={setBusy}
        >
          <TextField name="email" label="Email Address" type="email" span={12} autoFocus />
          <PasswordField name="password" label="Password" span={12} />
          <Button
            className="span-12"
            type="primary"
            size="large"
            htmlType="submit"
            loading={isBusy}
          >
            Sign In
          </Button>
        </SchemaForm>
      </Flex>
    </Welcome>
  );
}
