import { Tag } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { StaffMember } from '#shared/api/staff.ts';
import { ROLES } from '#shared/rules/roles.ts';
import { titleCase } from '#shared/rules/text.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { column, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import {
  optionsOf,
  PasswordField,
  SelectField,
  SwitchField,
  TextField,
} from '#renderer/ui/form/fields.tsx';

const COLUMNS: Columns<StaffMember> = [
  textColumn('Name', (member) => member.full_name),
  textColumn('Email', (member) => member.email),
  textColumn('Role', (member) => titleCase(member.role), 120),
  textColumn('Job role', (member) => member.job_role),
  column(
    'Status',
    ({ active }) => (
      <Tag color={active ? 'green' : 'default'}>{active ? 'Active' : 'Inactive'}</Tag>
    ),
    { width: 100 },
  ),
];

function fields(member: StaffMember | undefined): ReactNode {
  return (
    <>
      <TextField name="first_name" label="First name" autoFocus />
      <TextField name="last_name" label="Last name" />
      <TextField name="email" label="Email Address" type="email" />
      <PasswordField
        name="password"
        label="Password"
        isOptional={member !== undefined}
        hint={member ? 'Leave blank to keep it' : 'At least 10 characters'}
      />
      <SelectField name="role" label="Role" options={optionsOf(ROLES)} />
      <TextField name="job_role" label="Job role" />
      {member && (
        <SwitchField
          name="active"
          label="Active"
          hint="Switching this off signs them out at once"
        />
      )}
    </>
  );
}

export function Team(): ReactNode {
  // Staff have history, so they are made inactive in their form and never deleted.
  const { list, create, update } = api.staff;
  return (
    <Catalogue
      endpoints={{ list, create, update }}
      plural="admin_users"
      noun="staff member"
      parent={{}}
      columns={COLUMNS}
      nameOf={(member) => member.full_name}
      searchBy="name"
      fields={fields}
    />
  );
}
