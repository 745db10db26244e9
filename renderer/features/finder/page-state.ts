/** Pickers, list searches, and fields marked as holding a code. A password may be typed by its manager. */
const MEANT_FOR_SCANS = '.takes-scans, .search-select, .search-box, [type=password]';

/** Other than the palette. */
export function isDialogOpen(): boolean {
  return [...document.querySelectorAll('[role=dialog]')].some((dialog) => dialog.checkVisibility());
}

/** Whether the screen, or the field that has the focus, has its own use for a scan. */
export function isScanExpected(): boolean {
  const field = document.activeElement;
  // Letters typed into an open list of choices are a person looking for one.
  const isChoosing = field?.matches('[role=combobox][aria-expanded=true][readonly]');
  return Boolean(
    document.querySelector('.scan-input') ?? field?.closest(MEANT_FOR_SCANS) ?? isChoosing,
  );
}

/** Not every form says when it is edited, so any that holds text which a person typed may be. */
export function hasTypedText(typedInto: WeakSet<Element>): boolean {
  const fields = document.querySelectorAll<HTMLInputElement>(
    '.content :is(input, textarea):read-write',
  );
  return [...fields].some(
    (field) => typedInto.has(field) && field.value !== '' && !field.closest('.search-box'),
  );
}
