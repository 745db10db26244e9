import { Button, Dropdown, type ButtonProps, type MenuProps } from 'antd';
import { useRef, type ReactNode } from 'react';

/** A button whose menu takes the focus as it opens, and gives it back. */
export function MenuButton({
  items,
  ...button
}: ButtonProps & Pick<MenuProps, 'items'>): ReactNode {
  const opener = useRef<HTMLButtonElement>(null);
  return (
    <Dropdown
      trigger={['click']}
      autoFocus
      menu={{ items }}
      disabled={button.disabled}
      onOpenChange={(isOpen) => isOpen || opener.current?.focus({ preventScroll: true })}
    >
      <Button ref={opener} aria-haspopup="menu" {...button} />
    </Dropdown>
  );
}
