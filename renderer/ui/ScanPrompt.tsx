import './scan-prompt.css';
import type { ReactNode } from 'react';
import { ScanInput } from './ScanInput.tsx';
import type { Sound } from './sounds.ts';

export interface Feedback {
  sound: Sound;
  text: string;
}

interface ScanPromptProps {
  /** The one thing to do next. */
  step: string;
  /** How the last scan went, or undefined before the first. */
  feedback: Feedback | undefined;
  help: string;
  onScan(code: string): void;
}

export function ScanPrompt({ step, feedback, help, onScan }: ScanPromptProps): ReactNode {
  return (
    <div className={`scan-prompt ${feedback?.sound ?? ''}`}>
      <div>
        <h2>{step}</h2>
        <output>{feedback?.text ?? help}</output>
      </div>
      <ScanInput placeholder="Scan or type" onScan={onScan} />
    </div>
  );
}
