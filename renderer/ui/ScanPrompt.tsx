import './scan-prompt.css';
import { Alert } from 'antd';
import { atom, useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import { counted } from '#shared/rules/text.ts';
import { ActionButton } from './ActionButton.tsx';
import { Lines } from './Facts.tsx';
import type { Backlog, Feedback, ScanLine } from './scan-line.ts';
import { ScanInput } from './ScanInput.tsx';

interface ScanPromptProps {
  /** The one thing to do next. */
  step: string;
  /** How the last scan went, or undefined before the first. */
  feedback: Feedback | undefined;
  help: string;
  /** Where the scans wait their turn, if they do. */
  line?: Pick<ScanLine, 'backlogAtom' | 'discardWaiting' | 'dismissRefused'>;
  onScan(code: string): void;
}

const noBacklogAtom = atom<Backlog>({ waiting: 0, refused: [] });

const DISCARD_QUESTION = {
  title: 'Discard the waiting scans?',
  content: 'Only if this work is to be done again elsewhere.',
  answer: 'Discard',
};

export function ScanPrompt({ step, feedback, help, line, onScan }: ScanPromptProps): ReactNode {
  const { waiting, refused } = useAtomValue(line?.backlogAtom ?? noBacklogAtom);
  const stalled: Feedback | undefined =
    waiting > 0
      ? { sound: 'waiting', text: 'Do not repeat any. Each counts once, when the server answers.' }
      : undefined;
  const shown = stalled ?? feedback;
  return (
    <>
      <div className={`scan-prompt ${shown?.sound ?? ''}`}>
        <div>
          <h2>{stalled ? `${counted(waiting, 'scan')} kept` : step}</h2>
          <output>{shown?.text ?? help}</output>
        </div>
        {stalled && (
          <ActionButton danger confirm={DISCARD_QUESTION} onAction={() => line?.discardWaiting()}>
            Discard
          </ActionButton>
        )}
        <ScanInput placeholder="Scan or type" onScan={onScan} />
      </div>
      {refused.length > 0 && (
        <Alert
          type="error"
          showIcon
          title={`Of the scans that waited, ${refused.length} did not count`}
          description={<Lines lines={refused} />}
          closable={{ onClose: () => line?.dismissRefused(), 'aria-label': 'Dismiss' }}
        />
      )}
    </>
  );
}
