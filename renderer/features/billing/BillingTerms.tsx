import { Flex } from 'antd';
import type { ReactNode } from 'react';
import type { RecurringFee } from '#shared/api/billing.ts';
import { api } from '#shared/api/index.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { showDollars } from '#shared/rules/money.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { dayColumn, moneyColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/table/column.ts';
import { Facts } from '#renderer/ui/Facts.tsx';
import { DateField, MoneyField, TextField } from '#renderer/ui/form/fields.tsx';
import { FormButton } from '#renderer/ui/form/FormButton.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Toolbar } from '#renderer/ui/Toolbar.tsx';
import { RepriceButton } from './RepriceButton.tsx';
const FEE_COLUMNS: Columns<RecurringFee> = [
  textColumn('Fee', (fee) => fee.title),
  moneyColumn('Each month', (fee) => fee.amount),
  dayColumn('From', (fee) => fee.starts_on),
  dayColumn('Until', (fee) => fee.ends_on),
];

function FeeFields(): ReactNode {
  return (
    <>
      <TextField name="title" label="Title" span={8} autoFocus />
      <MoneyField name="amount" label="Each month" hint="Before GST" />
      <DateField name="starts_on" label="From" hint="A part of a month is prorated" />
      <DateField name="ends_on" label="Until" />
    </>
  );
}

interface TermsProps {
  organisation: { id: number; name: string };
}

function Terms({ organisation, terms }: TermsProps & ReplyOf<typeof api.billing.terms>): ReactNode {
  const { id, version, billing_start, billing_end, monthly_minimum, minimum_from } = terms;
  const actions = (
    <>
      <RepriceButton organisation={organisation} />
      <FormButton
        title="Edit billing terms"
        endpoint={api.billing.setTerms}
        fixed={{ id, version }}
        initial={terms}
      >
        <DateField name="billing_start" label="Billing starts" />
        <DateField name="billing_end" label="Billing ends" />
        <MoneyField
          name="monthly_minimum"
          label="Monthly minimum"
          hint="Before GST, freight and duties"
          span={6}
        />
        <DateField name="minimum_from" label="Minimum from" />
      </FormButton>
    </>
  );
  return (
    <section aria-label="Billing terms">
      <Toolbar actions={actions}>
        <h2 className="section-title">Billing terms</h2>
      </Toolbar>
      <Facts
        columns={1}
        facts={{
          'Billing starts': billing_start ? showDay(billing_start) : 'With its first stock or fee',
          'Billing ends': billing_end ? showDay(billing_end) : 'No end date',
          'Monthly minimum':
            monthly_minimum === '0.00'
              ? 'None'
              : `${showDollars(monthly_minimum)} from ${showDay(minimum_from ?? '')}`,
        }}
      />
    </section>
  );
}

export function BillingTerms({ organisation }: TermsProps): ReactNode {
  return (
    <Flex vertical gap={24}>
      <Loaded query={useReply(api.billing.terms, { id: organisation.id })}>
        {({ terms }) => <Terms organisation={organisation} terms={terms} />}
      </Loaded>
      <Catalogue
        heading="Recurring fees"
        endpoints={api.billing.fees}
        plural="recurring_fees"
        noun="recurring fee"
        parent={{ organisation_id: organisation.id }}
        columns={FEE_COLUMNS}
        nameOf={(fee) => fee.title}
        fields={() => <FeeFields />}
      />
    </Flex>
  );
}
