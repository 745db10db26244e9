import { Button, Flex } from 'antd';
import { useMemo, type ReactNode } from 'react';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { joined } from '#shared/rules/text.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { ActionButton } from '../ActionButton.tsx';
import { EmptyState } from '../EmptyState.tsx';
import { useDiscardQuestion } from '../form/unsaved.ts';
import { Toolbar } from '../Toolbar.tsx';
import { Cell } from './Cell.tsx';
import { bareRow, type Position } from './draft.ts';
import { GridProblems } from './GridProblems.tsx';
import { Headings } from './Headings.tsx';
import type { GridRow, Sheet } from './sheet.ts';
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

/** A sheet of figures that is edited as in a spreadsheet, and saved all at once. */
export function Grid(props: GridProps): ReactNode {
  const { label, endpoint, rowHeading, hint, priceOf, actions, rowActions, children } = props;
  const draft = useDraft(props.sheet, endpoint);
  const isPermitted = useRefusal()(endpoint) === undefined;
  const isReadOnly = !isPermitted || draft.isSaving;
  const { attach, events, isSelected, moveTo } = useCursor(draft, isReadOnly);
  const askToDiscard = useDiscardQuestion();

  const { columns } = draft.sheet;
  const rows = isPermitted ? draft.rows : draft.sheet.rows;
  const refusal = draft.isEdited ? 'Save or discard your changes first' : undefined;
  const messages = new Map(
    draft.problems.map(({ at, message }) => [`${at?.row} ${at?.column}`, message]),
  );

  const prices = useMemo(
    () =>
      rows
        .map((row) => bareRow(row, columns))
        .map((row) => columns.map(({ key }) => priceOf?.(row, key))),
    [rows, columns, priceOf],
  );

  function nameOf({ row, column }: Position): string {
    return joined([
      rows[row]?.title ?? `Row ${row + 1}`,
      columns[column]?.group,
      columns[column]?.title,
    ]);
  }

  function cellsOf(row: GridRow, index: number): ReactNode {
    return columns.map(({ key, kind }, column) => {
      const at = { row: index, column };
      return (
        <Cell
          key={key}
          {...at}
          kind={kind}
          label={nameOf(at)}
          text={row.cells[key] ?? ''}
          price={prices[index]?.[column]}
          problem={messages.get(`${index} ${column}`)}
          isEdited={draft.edits[row.key]?.[key] !== undefined}
          isSelected={isSelected(at)}
          isReadOnly={isReadOnly}
        />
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
            <tbody ref={attach} {...events}>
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
        <GridProblems draft={draft} nameOf={nameOf} onPick={moveTo} />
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
