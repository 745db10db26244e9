import type { ReactNode } from 'react';
import logo from '../../resources/icons/packhouse.svg';

export function Brand({ size = 28 }: { size?: number }): ReactNode {
  return (
    <span className="brand">
      <img src={logo} width={size} height={size} alt="" />
      Packhouse
    </span>
  );
}
