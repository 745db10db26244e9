import { useState } from 'react';

export interface Selection {
  ids: number[];
  set(ids: readonly number[]): void;
}

/** Only rows that are in view count as chosen, so that no action reaches one that the user cannot see. */
export function useSelection({ rows }: { rows: readonly { id: number }[] }): Selection {
  const [chosen, setChosen] = useState<ReadonlySet<number>>(new Set());
  return {
    ids: chosen.size === 0 ? [] : rows.map(({ id }) => id).filter((id) => chosen.has(id)),
    set: (ids) => setChosen(new Set(ids)),
  };
}
