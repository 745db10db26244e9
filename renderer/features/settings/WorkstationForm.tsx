import { Form } from 'antd';
import { useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import { PRINTER_RESOLUTIONS } from '#shared/contract/labels.ts';
import { workstation, type Workstation } from '#shared/ipc.ts';
import { ask } from '#renderer/data/desktop.ts';
import { notify } from '#renderer/data/notices.ts';
import {
  describeLabelOutcome,
  saveWorkstation,
  workstationAtom,
} from '#renderer/data/workstation.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import {
  FieldGroup,
  NumberField,
  SelectField,
  SwitchField,
  TextField,
} from '#renderer/ui/form/fields.tsx';
import { PageForm } from '#renderer/ui/form/PageForm.tsx';

const RESOLUTIONS = PRINTER_RESOLUTIONS.map((value) => ({ value, label: `${value} dpi` }));

function TestButton({ saved }: { saved: Workstation }): ReactNode {
  const typed: unknown = Form.useWatch([], Form.useFormInstance());
  const isSaved = JSON.stringify(workstation.safeParse(typed).data) === JSON.stringify(saved);
  return (
    <ActionButton
      refusal={isSaved ? undefined : 'Save first'}
      onAction={async () => notify.done(describeLabelOutcome(await ask('label:test', undefined)))}
    >
      Print a test label
    </ActionButton>
  );
}

export function WorkstationForm(): ReactNode {
  const saved = useAtomValue(workstationAtom);
  if (!saved) return null;
  return (
    <PageForm
      schema={workstation}
      initial={saved}
      buttons={<TestButton saved={saved} />}
      onSubmit={saveWorkstation}
      onSaved={() => notify.done('Saved for this computer')}
    >
      <TextField
        name="printer_host"
        label="Label printer address"
        placeholder="No printer"
        hint="A network ZPL printer. Without one, labels are saved as PDFs in Downloads"
      />
      <NumberField name="printer_port" label="Port" span={3} />
      <SelectField name="printer_dpi" label="Resolution" span={3} options={RESOLUTIONS} />
      <FieldGroup title="Files" />
      <SwitchField
        name="ask_where_to_save"
        label="Ask where to save each file"
        span={12}
        hint="Otherwise invoices and templates go straight to Downloads"
      />
    </PageForm>
  );
}
