import { useEffect, useState } from 'react';

/** When the component goes and takes the focus with it, gives that back to whatever had it before. */
export function useFocusReturn(): void {
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    function giveBack(): void {
      if (document.activeElement === document.body && opener instanceof HTMLElement)
        opener.focus({ preventScroll: true });
    }
    // A dialog holds the focus in until its own effects have ended.
    return () => queueMicrotask(giveBack);
  }, [opener]);
}
