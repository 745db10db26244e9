import { useEffect, useRef, type RefObject } from 'react';

function showStart(frame: HTMLElement): void {
  frame.scrollTo({ top: 0 });
  if (frame.getBoundingClientRect().top < 0) frame.scrollIntoView();
}

/** Keeps a table's active row in view or, with none, goes back to its first row when `view` changes. */
export function useScrolling(
  view: string | undefined,
  activeId: number | undefined,
): RefObject<HTMLTableElement | null> {
  const table = useRef<HTMLTableElement>(null);
  const shownView = useRef(view);
  useEffect(() => {
    const frame = table.current?.parentElement;
    if (frame && shownView.current !== view && activeId === undefined) showStart(frame);
    shownView.current = view;
  }, [view, activeId]);
  useEffect(() => {
    if (activeId === undefined) return;
    table.current?.querySelector('tr[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [activeId]);
  return table;
}
