/** From units that came, less units that were expected. */
export function describeDifference(difference: number): string {
  if (difference === 0) return '';
  return `${Math.abs(difference)} ${difference < 0 ? 'short' : 'over'}`;
}
