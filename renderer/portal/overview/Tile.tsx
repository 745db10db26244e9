import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';

interface TileProps {
  label: string;
  value: number | string;
  /** The list behind the figure. */
  to?: string;
  needsAttention?: boolean;
}

export function Tile({ label, value, to, needsAttention }: TileProps): ReactNode {
  const className = needsAttention ? 'portal-tile attention' : 'portal-tile';
  const content = (
    <>
      <span>{label}</span>
      <strong className="figure">{value.toLocaleString('en-AU')}</strong>
    </>
  );
  return to ? (
    <Link className={className} to={to}>
      {content}
    </Link>
  ) : (
    <div className={className}>{content}</div>
  );
}
