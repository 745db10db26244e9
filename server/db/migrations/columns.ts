// Released migrations are built from these, so they may be added to but never changed.

export const EDITABLE =
  'version integer not null default 1, archived boolean not null default false';

export const ADDRESS = ['address_1', 'address_2', 'suburb', 'state', 'postal_code', 'country_iso2']
  .map((column) => `${column} text not null default ''`)
  .join(', ');

export function margins(levels: number): string {
  return Array.from(
    { length: levels },
    (_, index) => `"margin_L${index + 1}" integer not null`,
  ).join(', ');
}

/** SQLite adds one column to a statement. */
export function addColumns(table: string, ...columns: string[]): string[] {
  return columns.map((column) => `alter table ${table} add column ${column}`);
}
