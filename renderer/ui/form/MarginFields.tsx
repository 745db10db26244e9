import type { ReactNode } from 'react';
import { FieldGroup, NumberField } from './fields.tsx';

export function MarginFields({ levels }: { levels: readonly number[] }): ReactNode {
  return (
    <>
      <FieldGroup title="Margin added to the cost, by the client's level" />
      <div className="margin-fields span-12">
        {levels.map((level) => (
          <NumberField
            key={level}
            name={`margin_L${level}`}
            label={`L${level}`}
            unit="%"
            placeholder="0"
          />
        ))}
      </div>
    </>
  );
}

export function levelOptions<Level extends number>(
  levels: readonly Level[],
): { value: Level; label: string }[] {
  return levels.map((value) => ({ value, label: `L${value}` }));
}

/** "40%" or "10–40%". Blank for roles that are not sent margins. */
export function showMargins<Row extends object>(row: Row): string {
  const margins = Object.entries(row).flatMap(([field, value]) =>
    field.startsWith('margin_L') ? [Number(value)] : [],
  );
  if (margins.length === 0) return '';
  return `${[...new Set([Math.min(...margins), Math.max(...margins)])].join('–')}%`;
}
