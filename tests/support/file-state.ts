/** What the helpers remember for one test file. Files share a process, so `each-file.ts` resets it. */
export const fileState = { lastSerial: 0, cleanUps: [] as (() => unknown)[] };
