import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';

interface ScanInputProps {
  placeholder: string;
  onScan(code: string): void;
}

/**
 * Takes what a scanner types, ended by Enter or Tab. Keys that are typed while no other field has
 * focus come here too. React does not hold its text, so no redraw can drop a fast scanner's keys.
 */
export function ScanInput({ placeholder, onScan }: ScanInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    function claim({ key, target, ctrlKey, metaKey, altKey }: globalThis.KeyboardEvent): void {
      const isInField = target instanceof HTMLInputElement && !target.readOnly;
      if (key.length === 1 && key !== ' ' && !isInField && !ctrlKey && !metaKey && !altKey)
        input.current?.focus();
    }
    input.current?.focus();
    window.addEventListener('keydown', claim, true);
    return () => window.removeEventListener('keydown', claim, true);
  }, []);

  function finish(event: KeyboardEvent<HTMLInputElement>): void {
    const code = event.currentTarget.value.trim();
    if ((event.key !== 'Enter' && event.key !== 'Tab') || code === '') return;
    event.preventDefault();
    event.currentTarget.value = '';
    onScan(code);
  }

  return (
    <input
      ref={input}
      className="scan-input"
      aria-label="Scan"
      placeholder={placeholder}
      autoComplete="off"
      maxLength={100}
      onKeyDown={finish}
    />
  );
}
