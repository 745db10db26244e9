// The yardstick for the window: one stock table, with as many columns as the order list.
import { Table } from 'antd';
import { createRoot } from 'react-dom/client';

const FIELDS = [
  'reference',
  'id',
  'status',
  'organisation_name',
  'contact_name',
  'suburb',
  'tracking_id',
  'created_at',
];
const columns = FIELDS.map((name) => ({ title: name, dataIndex: name }));
const root = createRoot(document.getElementById('root'));

window.showRows = (rows) =>
  root.render(
    <Table
      size="small"
      rowKey="id"
      pagination={false}
      rowSelection={{}}
      columns={columns}
      dataSource={rows}
    />,
  );

window.showRows(
  Array.from({ length: 25 }, (_, id) => ({
    ...Object.fromEntries(FIELDS.map((name) => [name, `${name} ${id}`])),
    id,
  })),
);
