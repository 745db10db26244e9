/**
 * Gives a function that runs steps strictly in the order given, each after the one before has
 * finished: a scanner does not wait for the server.
 */
export function scanQueue(
  onFailure: (error: unknown) => Promise<void> | void,
): (step: () => Promise<void> | void) => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  return (step) => (last = last.then(step).catch(onFailure));
}
