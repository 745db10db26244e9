import type { ReactNode } from 'react';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { useList, type RowOf, type RowsKey } from '#renderer/data/use-list.ts';
import { column } from './columns.tsx';
import { DataTable, type Columns } from './DataTable.tsx';
import { DeleteButton } from './DeleteButton.tsx';
import { FormButton, IN_ROW, PRIMARY } from './form/FormButton.tsx';
import { SearchBox, Toolbar } from './Toolbar.tsx';

interface CatalogueProps<List extends Endpoint, Key extends RowsKey<ReplyOf<List>>, Row> {
  endpoints: { list: List; create: Endpoint; update: Endpoint; remove?: Endpoint };
  plural: Key;
  /** One row, in lower case: "packing rate". */
  noun: string;
  /** Sent with every call. */
  parent: InputOf<List>;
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
}

/** A list of plain records, each of which can be added, edited and deleted. */
export function Catalogue<List extends Endpoint, Key extends RowsKey<ReplyOf<List>>>(
  props: CatalogueProps<List, Key, RowOf<ReplyOf<List>, Key>>,
): ReactNode {
  const { endpoints, plural, noun, parent, columns, nameOf, fields, initial, searchBy, heading } =
    props;
  const list = useList(endpoints.list, plural, parent, { isInAddress: heading === undefined });

  const actions = column<(typeof list.rows)[number]>(
    '',
    (row) => (
      <>
        <FormButton
          label="Edit"
          title={`Edit ${noun}`}
          button={IN_ROW}
          endpoint={endpoints.update}
          fixed={{ ...parent, id: row.id, version: row.version }}
          initial={row}
        >
          {fields(row)}
        </FormButton>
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

  const add = (
    <FormButton
      title={`Add ${noun}`}
      button={heading ? undefined : PRIMARY}
      endpoint={endpoints.create}
      fixed={parent}
      initial={initial}
    >
      {fields(undefined)}
    </FormButton>
  );

  return (
    <section aria-label={heading}>
      <Toolbar actions={add}>
        {heading && <h2 className="section-title">{heading}</h2>}
        {searchBy && (
          <SearchBox list={list} filter={searchBy} placeholder={`Search by ${searchBy}`} />
        )}
      </Toolbar>
      <DataTable list={list} columns={[...columns, actions]} isBrief={heading !== undefined} />
    </section>
  );
}
