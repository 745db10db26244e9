import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Form } from 'antd';
import type { ReactNode } from 'react';

interface RowsFieldProps {
  name: string;
  headings: readonly string[];
  addLabel: string;
  minRows?: number;
  maxRows?: number;
  isFirstWide?: boolean;
  /** What a new row starts with. */
  blank?: object;
  children(index: number): ReactNode;
}

/** A list of rows of fields. */
export function RowsField({
  name,
  headings,
  addLabel,
  minRows = 1,
  maxRows = Infinity,
  isFirstWide = false,
  blank = {},
  children,
}: RowsFieldProps): ReactNode {
  return (
    <Form.List name={name}>
      {(rows, { add, remove }) => (
        <div className={`rows-field span-12 ${isFirstWide ? 'first-wide' : ''}`}>
          <div className="row headings" hidden={rows.length === 0}>
            {headings.map((heading) => (
              <span key={heading}>{heading}</span>
            ))}
            <i />
          </div>
          {rows.map((row) => (
            <div className="row" key={row.key}>
              {children(row.name)}
              <Button
                type="text"
                aria-label="Remove row"
                icon={<DeleteOutlined />}
                disabled={rows.length <= minRows}
                onClick={() => remove(row.name)}
              />
            </div>
          ))}
          {rows.length < maxRows && (
            <Button size="small" icon={<PlusOutlined aria-hidden />} onClick={() => add(blank)}>
              {addLabel}
            </Button>
          )}
        </div>
      )}
    </Form.List>
  );
}
