/** One line of composed text, without control or zero-width characters. */
export function tidy(text: string): string {
  return text
    .toWellFormed()
    .normalize('NFC')
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();
}

/** The form in which names and codes are compared and sorted, the same on every database. */
export function fold(text: string): string {
  return tidy(text.normalize('NFKC')).toLowerCase();
}

/** "part_paid" reads "Part Paid". */
export function titleCase(name: string): string {
  return name
    .replaceAll('_', ' ')
    .replace(/\b(?:abn|gst|hs|id|iso2|pdf|sku|uid|url)\b|\b[a-z]/g, (start) => start.toUpperCase());
}

export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count.toLocaleString('en-AU')} ${count === 1 ? singular : plural}`;
}

/** The parts that are not blank, joined. */
export function joined(
  parts: readonly (string | null | undefined)[],
  separator: string = ', ',
): string {
  return parts.filter(Boolean).join(separator);
}

/** "Bay 1 (quarantine)", where the name does not say so itself. */
export function withKind(name: string, kind: string): string {
  return fold(name).includes(kind) ? name : `${name} (${kind})`;
}

export function fullName(person: { first_name: string; last_name: string }): string {
  return joined([person.first_name, person.last_name], ' ');
}
