import { Card } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { column } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/table/column.ts';
import { TextField } from '#renderer/ui/form/fields.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Stacked } from '../parts/cells.tsx';

type Category = ReplyOf<typeof api.portal.categories.show>['category'];

const COLUMNS: Columns<Category> = [
  column('Name', ({ name, description }) => <Stacked under={description}>{name}</Stacked>),
  column(
    'Products',
    ({ id, products }) => <Link to={`/products?category_id=${id}`}>{products}</Link>,
    { width: 80, align: 'right' },
  ),
];

export function Categories(): ReactNode {
  return (
    <Page title="Categories">
      <Card>
        <Catalogue
          endpoints={api.portal.categories}
          plural="categories"
          noun="category"
          parent={{}}
          columns={COLUMNS}
          nameOf={(category) => category.name}
          searchBy="name"
          fields={() => (
            <>
              <TextField name="name" label="Name" span={12} autoFocus />
              <TextField name="description" label="Description" span={12} />
            </>
          )}
        />
      </Card>
    </Page>
  );
}
