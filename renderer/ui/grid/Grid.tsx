import { Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { joined } from '#shared/rules/text.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { ActionButton } from '../ActionButton.tsx';
import { EmptyState } from '../EmptyState.tsx';
import { useDiscardQuestion } from '../form/unsaved.ts';
import { Toolbar } from '../Toolbar.tsx';
import { bareRow, type Position } from './draft.ts';
import { GridProblems } from './GridProblems.tsx';
import type { GridColumn, GridRow, Sheet } from './sheet.ts';
import { useCursor } from './use-cursor.ts';
import { useDraft } from './use-draft.ts';
import './grid.css';

interface GridProps {
  label: string;
  sheet: Sheet;
  /** Takes the sheet's request. Roles that may not call it can only read the grid. */
  endpoint: Endpoint;
  /** Heads the rows' titles, where they have them. */
  rowHeading?: string;
  hint: string;
  /** Shown under a cell: the price that its figure leads to. */
  priceOf?(row: GridRow, column: string): string | undefined;
  /** `refusal` is set while there are unsaved cells, which another change would make stale. */
  actions?(refusal: string | undefined): ReactNode;
  rowActions?(row: GridRow, refusal: string | undefined): ReactNode;
  /** On the left of the toolbar. */
  children?: ReactNode;
}

const KEYS_HINT = 'Type over a cell, or paste a block from a spreadsheet.';

function Headings({
  columns,
  before,
  after,
}: {
  columns: readonly GridColumn[];
  before?: string;
  after: boolean;
}): ReactNode {
  const groups = columns.flatMap(({ key, group }, index) => {
    if (index > 0 && columns[index - 1]?.group === group) return [];
    const span = columns.slice(index).findIndex((other) => other.group !== group);
    return [{ key, group, span: span < 0 ? columns.length - index : span }];
  });
  return (
    <thead>
      {groups.some(({ group }) => group) && (
        <tr className="groups">
          {before && <td />}
          {groups.map(({ key, group, span }) => (
            <th key={key} colSpan={span} scope="colgroup">
              <span>{group}</span>
            </th>
          ))}
          {after && <td />}
        </tr>
      )}
      <tr>
        {before && <th className="text">{before}</th>}
        {columns.map(({ key, title, kind, width }) => (
          <th key={key} className={kind} style={{ width, minWidth: width }}>
            {title}
          </th>
        ))}
        {after && <td className="row-actions" />}
      </tr>
    </thead>
  );
}

/** A sheet of figures that is edited as in a spreadsheet, and saved all at once. */
export function Grid(props: GridProps): ReactNode {
  const { label, endpoint, rowHeading, hint, priceOf, actions, rowActions, children } = props;
  const draft = useDraft(props.sheet, endpoint);
  const isPermitted = useRefusal()(endpoint) === undefined;
  const isReadOnly = !isPermitted || draft.isSaving;
  const cursor = useCursor(draft, isReadOnly);
  const askToDiscard = useDiscardQuestion();

  const { columns } = draft.sheet;
  const rows = isPermitted ? draft.rows : draft.sheet.rows;
  const refusal = draft.isEdited ? 'Save or discard your changes first' : undefined;
  const messages = new Map(
    draft.problems.map(({ at, message }) => [`${at?.row} ${at?.column}`, message]),
  );

  function nameOf({ row, column }: Position): string {
    return joined([
      rows[row]?.title ?? `Row ${row + 1}`,
      columns[column]?.group,
      columns[column]?.title,
    ]);
  }

  function cellsOf(row: GridRow, index: number): ReactNode {
    const bare = bareRow(row, columns);
    return columns.map(({ key, kind, placeholder }, column) => {
      const at = { row: index, column };
      const problem = messages.get(`${index} ${column}`);
      const isEdited = draft.edits[row.key]?.[key] !== undefined;
      return (
        <td
          key={key}
          className={joined(
            [kind, isEdited ? 'edited' : '', cursor.isSelected(at) ? 'selected' : ''],
            ' ',
          )}
        >
          <input
            aria-label={nameOf(at)}
            aria-invalid={problem !== undefined}
            title={problem}
            placeholder={placeholder}
            spellCheck={false}
            readOnly={isReadOnly}
            value={row.cells[key] ?? ''}
            {...cursor.eventsOf(at)}
          />
          <small>{priceOf?.(bare, key)}</small>
        </td>
      );
    });
  }

  const buttons = (
    <>
      {actions?.(refusal)}
      {isPermitted && (
        <>
          <Button
            disabled={!draft.isEdited}
            onClick={() => void askToDiscard().then((yes) => yes && draft.discard())}
          >
            Discard
          </Button>
          <ActionButton
            type="primary"
            refusal={draft.isEdited ? undefined : 'Nothing has changed'}
            onAction={draft.save}
          >
            Save changes
          </ActionButton>
        </>
      )}
    </>
  );

  return (
    <section aria-label={label}>
      <Toolbar actions={buttons}>{children}</Toolbar>
      <Flex vertical gap={8}>
        <div className="grid">
          <table>
            <Headings columns={columns} before={rowHeading} after={rowActions !== undefined} />
            <tbody ref={cursor.body}>
              {rows.map((row, index) => (
                <tr key={row.key}>
                  {rowHeading && <th scope="row">{row.title}</th>}
                  {cellsOf(row, index)}
                  {rowActions && <td className="row-actions">{rowActions(row, refusal)}</td>}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <GridProblems draft={draft} nameOf={nameOf} onPick={cursor.moveTo} />
        {rows.length === 0 && <EmptyState isBrief />}
        {isPermitted && (
          <div className="hint">
            {hint} {KEYS_HINT}
          </div>
        )}
      </Flex>
    </section>
  );
}
