import { atom, getDefaultStore } from 'jotai';
import { failureOf } from '#shared/contract/failure.ts';

export interface Notice {
  id: number;
  tone: 'success' | 'error' | 'warning' | 'info';
  text: string;
  /** Undefined for work in progress, which stays until its outcome replaces it. */
  lastsMs?: number;
}

const NOTICE_MS = 6000;
const WARNING_MS = 3000;

export const noticeAtom = atom<Notice | undefined>(undefined);

let lastId = 0;

function show(tone: Notice['tone'], text: string, lastsMs?: number): void {
  lastId += 1;
  getDefaultStore().set(noticeAtom, { id: lastId, tone, text, lastsMs });
}

export const notify = {
  done: (text: string): void => show('success', text, NOTICE_MS),
  failed(error: unknown): void {
    const { code, message } = failureOf(error);
    if (code === 'unexpected') console.error(error);
    show('error', message, NOTICE_MS);
  },
  missingInput: (text: string): void => show('warning', text, WARNING_MS),
  working: (text: string): void => show('info', text),
  clear: (): void => getDefaultStore().set(noticeAtom, undefined),
};
