export const AVATAR_COUNT = 46;

const INK = 'fill="none" stroke="#26323a" stroke-width="2.5" stroke-linecap="round"';

const EYES = [
  '<circle cx="25" cy="33" r="2.5"/><circle cx="39" cy="33" r="2.5"/>',
  `<path d="M21 34q4-5 8 0M35 34q4-5 8 0" ${INK}/>`,
  `<circle cx="25" cy="33" r="2.5"/><path d="M35 33h8" ${INK}/>`,
  `<g ${INK}><circle cx="25" cy="33" r="4.5"/><circle cx="39" cy="33" r="4.5"/><path d="M30 33h4"/></g>`,
];

const MOUTHS = [
  `<path d="M26 42q6 6 12 0" ${INK}/>`,
  '<path d="M26 41h12a6 6 0 0 1-12 0"/>',
  `<path d="M28 44q5 2 9-2" ${INK}/>`,
];

const TAPES = [
  'M28 16h8v10h-8z',
  'M14 20h36v5H14z',
  'M19 16h6v9h-6zM39 16h6v9h-6z',
  'M14 16h14L14 29z',
];

/** One of 46 parcels with faces. No two have the same features, and neighbours differ in colour. */
export function avatarFor(adminId: number): string {
  const index = adminId % AVATAR_COUNT;
  const hue = Math.round((index * 17 * 360) / AVATAR_COUNT) % 360;
  const eyes = EYES[index % EYES.length];
  const mouth = MOUTHS[index % MOUTHS.length];
  const tape = TAPES[Math.floor(index / (EYES.length * MOUTHS.length))];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" fill="#26323a">
    <rect width="64" height="64" fill="hsl(${hue} 55% 45%)"/>
    <rect x="14" y="16" width="36" height="36" rx="3" fill="#f7d9a3"/>
    <path d="${tape}" fill="hsl(${hue} 60% 70%)"/>${eyes}${mouth}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
