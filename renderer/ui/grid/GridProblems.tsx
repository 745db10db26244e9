import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { counted } from '#shared/rules/text.ts';
import type { Position } from './draft.ts';
import type { Draft } from './use-draft.ts';

const SHOWN = 4;

interface GridProblemsProps {
  draft: Draft;
  nameOf(at: Position): string;
  onPick(at: Position): void;
}

export function GridProblems({ draft, nameOf, onPick }: GridProblemsProps): ReactNode {
  const { problems, failure } = draft;
  if (failure?.code === 'changed_meanwhile' || failure?.code === 'archived') {
    const [cause] = failure.message.split(' Open it again');
    const action = (
      <Button size="small" onClick={draft.catchUp}>
        Show their changes with mine
      </Button>
    );
    return <Alert type="warning" showIcon title={`Nothing was saved. ${cause}`} action={action} />;
  }
  if (problems.length === 0)
    return (
      failure && <Alert type="error" showIcon title={`Nothing was saved. ${failure.message}`} />
    );

  const list = (
    <ul className="grid-problems">
      {problems.slice(0, SHOWN).map(({ at, message }) => (
        <li key={at ? nameOf(at) : message}>
          {at && (
            <button type="button" onClick={() => onPick(at)}>
              {nameOf(at)}:
            </button>
          )}{' '}
          {message}
        </li>
      ))}
      {problems.length > SHOWN && (
        <li>And {counted(problems.length - SHOWN, 'more cell')}, marked in red</li>
      )}
    </ul>
  );
  return <Alert type="error" showIcon title={list} />;
}
