/** Each unit of a stack: its line, its corner and its turned size. */
export function unitsOf({ line, at, unit, counts: [across, along, up] }) {
  return Array.from({ length: across * along * up }, (_, index) => {
    const steps = [
      index % across,
      Math.floor(index / across) % along,
      Math.floor(index / (across * along)),
    ];
    return { item: line, at: steps.map((step, axis) => at[axis] + step * unit[axis]), mm: unit };
  });
}
