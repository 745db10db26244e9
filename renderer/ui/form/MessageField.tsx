import { Input } from 'antd';
import type { ReactNode } from 'react';
import { Field } from './Field.tsx';

export function MessageField(): ReactNode {
  return (
    <Field name="message" label="Message" span={12} isTyped>
      <Input.TextArea aria-label="Message" autoSize={{ minRows: 4, maxRows: 12 }} />
    </Field>
  );
}
