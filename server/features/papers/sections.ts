export type AmountRow = [label: string, amount: Cents];

export function sectionRows(lines: readonly Pick<ChargeLine, 'section' | 'amount'>[]): AmountRow[] {
  const sections = Map.groupBy(lines, (line) => line.section);
  return CHARGE_SECTIONS.filter((section) => sections.has(section)).map((section) => [
    titleCase(section),
    sumOf(sections.get(section) ?? [], (line) => line.amount),
  ]);
}

