import { useState, type ReactNode } from 'react';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { call } from '#renderer/data/transport.ts';
import { useList, type List, type RowOf, type RowsKey } from '#renderer/data/use-list.ts';
import { ActionButton } from './ActionButton.tsx';
import { column } from './columns.tsx';
import { DataTable } from './DataTable.tsx';
import type { Columns } from './table/column.ts';
import { DeleteButton } from './DeleteButton.tsx';
import { FormButton, IN_ROW, PRIMARY } from './form/FormButton.tsx';
import { FormDialog } from './form/FormDialog.tsx';
import { SearchBox, Toolbar } from './Toolbar.tsx';

type Identified = { id: number; version?: number };

interface EditButtonProps<Row> {
  endpoints: { show?: Endpoint; update: Endpoint };
  noun: string;
  parent?: object;
  row: Row;
  refusal?: string;
  fields(row: Row): ReactNode;
}

/** Opens a row's form on the row as it is now, however old the list around it is. */
export function EditButton<Row extends Identified>({
  endpoints,
  noun,
  parent,
  row,
  refusal,
  fields,
}: EditButtonProps<Row>): ReactNode {
  const [opened, setOpened] = useState<Row>();
  const locator = { ...parent, id: row.id };

  async function open(): Promise<void> {
    const reply = endpoints.show && ((await call(endpoints.show, locator)) as object);
    setOpened((Object.values(reply ?? {}) as Row[]).find((value) => value.id === row.id) ?? row);
  }

  return (
    <>
      <ActionButton {...IN_ROW} refusal={useRefusal()(endpoints.update) ?? refusal} onAction={open}>
        Edit
      </ActionButton>
      {opened && (
        <FormDialog
          title={`Edit ${noun}`}
          endpoint={endpoints.update}
          fixed={{ ...locator, version: opened.version }}
          initial={opened}
          onClose={() => setOpened(undefined)}
        >
          {fields(opened)}
        </FormDialog>
      )}
    </>
  );
}

interface CatalogueProps<E extends Endpoint, Key extends RowsKey<ReplyOf<E>>, Row> {
  endpoints: { list: E; show?: Endpoint; create: Endpoint; update: Endpoint; remove?: Endpoint };
  plural: Key;
  /** One row, in lower case: "packing rate". */
  noun: string;
  /** Sent with every call. */
  parent: InputOf<E>;
  columns: Columns<Row>;
  nameOf(row: Row): string;
  /** The form's fields. `row` is undefined when adding. */
  fields(row: Row | undefined): ReactNode;
  /** What a new row starts with. */
  initial?: object;
  /** The filter behind the search box, if there is one. */
  searchBy?: string;
  /** Makes this one of several lists on a screen. */
  heading?: string;
  /** Beside the search box, and before the button that adds a row. */
  filters?(list: List<Row>): ReactNode;
  actions?(list: List<Row>): ReactNode;
}

/** A list of plain records, each of which can be added, edited and deleted. */
export function Catalogue<E extends Endpoint, Key extends RowsKey<ReplyOf<E>>>(
  props: CatalogueProps<E, Key, RowOf<ReplyOf<E>, Key>>,
): ReactNode {
  const { endpoints, plural, noun, parent, columns, nameOf, fields, initial, searchBy, heading } =
    props;
  const list = useList(endpoints.list, plural, parent, { isInAddress: heading === undefined });

  const rowActions = column<(typeof list.rows)[number]>(
    '',
    (row) => (
      <>
        <EditButton
          endpoints={endpoints}
          noun={noun}
          parent={parent}
          row={row}
          fields={() => fields(row)}
        />
        {endpoints.remove && (
          <DeleteButton
            {...IN_ROW}
            endpoint={endpoints.remove}
            input={{ ...parent, id: row.id }}
            name={nameOf(row)}
          />
        )}
      </>
    ),
    { width: endpoints.remove ? 130 : 70, align: 'right' },
  );

  const actions = (
    <>
      {props.actions?.(list)}
      <FormButton
        title={`Add ${noun}`}
        button={heading ? undefined : PRIMARY}
        endpoint={endpoints.create}
        fixed={parent}
        initial={initial}
      >
        {fields(undefined)}
      </FormButton>
    </>
  );

  return (
    <section aria-label={heading}>
      <Toolbar actions={actions}>
        {heading && <h2 className="section-title">{heading}</h2>}
        {searchBy && (
          <SearchBox list={list} filter={searchBy} placeholder={`Search by ${searchBy}`} />
        )}
        {props.filters?.(list)}
      </Toolbar>
      <DataTable list={list} columns={[...columns, rowActions]} isBrief={heading !== undefined} />
    </section>
  );
}
