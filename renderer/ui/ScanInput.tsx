import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode } from 'react';

/** No person types this many keys with gaps this short. */
const BURST = { keys: 4, gapMs: 30 };
const ENDINGS = ['Enter', 'Tab'];

interface ScanInputProps {
  placeholder: string;
  onScan(code: string): void;
}

interface Burst {
  text: string;
  lastAt: number;
  /** What the field held before the burst began. */
  valueBefore: string;
}

/** Through the prototype's setter and an event, or React would not notice. */
function restore(field: HTMLInputElement, value: string): void {
  Reflect.set(HTMLInputElement.prototype, 'value', value, field);
  field.dispatchEvent(new Event('input', { bubbles: true }));
}

/**
 * Takes what a scanner types, ended by Enter or Tab, wherever the focus is: a scan that lands in
 * another field is taken back out of it. React does not hold the text, so no redraw can drop keys.
 */
export function ScanInput({ placeholder, onScan }: ScanInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const deliver = useEffectEvent(onScan);

  useEffect(() => {
    let burst: Burst | undefined;

    function watch(event: globalThis.KeyboardEvent): void {
      const { key, target, timeStamp, ctrlKey, metaKey, altKey } = event;
      const isCharacter = key.length === 1 && !ctrlKey && !metaKey && !altKey;
      const field = target instanceof HTMLInputElement && !target.readOnly ? target : undefined;
      if (!field && isCharacter && key !== ' ') input.current?.focus();
      if (!field || field === input.current) return;

      if (burst && timeStamp - burst.lastAt > BURST.gapMs) burst = undefined;
      if (isCharacter) {
        burst = {
          text: (burst?.text ?? '') + key,
          lastAt: timeStamp,
          valueBefore: burst?.valueBefore ?? field.value,
        };
      } else if (burst && burst.text.length >= BURST.keys && ENDINGS.includes(key)) {
        event.preventDefault();
        event.stopPropagation();
        restore(field, burst.valueBefore);
        input.current?.focus();
        deliver(burst.text);
        burst = undefined;
      }
    }

    input.current?.focus();
    window.addEventListener('keydown', watch, true);
    return () => window.removeEventListener('keydown', watch, true);
  }, []);

  function finish(event: KeyboardEvent<HTMLInputElement>): void {
    const code = event.currentTarget.value.trim();
    if (!ENDINGS.includes(event.key) || code === '') return;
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
