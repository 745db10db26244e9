import type { KeptWork, Unsent } from '#shared/lock.ts';

export interface Person {
  id: number;
  name: string;
}

const PHRASES: Record<Unsent, string> = {
  scans: 'scans waiting',
  pack: 'an order half packed',
  pick: 'picked stock in hand',
  count: 'an unsaved stock check',
};

/** Each person's unfinished work, held here because main outlives a window that crashes or reloads. */
export class WorkKeeper {
  readonly #byPerson = new Map<number, { name: string; work: KeptWork }>();
  /** Whose work the window last read. Its last save may come after the next person has signed in. */
  #owner: Person | undefined;

  handTo(person: Person | undefined): KeptWork {
    this.#owner = person;
    return (person && this.#byPerson.get(person.id)?.work) ?? {};
  }

  save(changed: KeptWork): void {
    if (!this.#owner) return;
    const { id, name } = this.#owner;
    this.#byPerson.set(id, { name, work: { ...this.#byPerson.get(id)?.work, ...changed } });
  }

  /** Says whose work quitting would lose, if anyone's: of any kind, or `only` of one. */
  atStake(only?: Unsent): string | undefined {
    for (const { name, work } of this.#byPerson.values())
      for (const { unsent } of Object.values(work))
        if (unsent && unsent === (only ?? unsent))
          return `${name} has ${PHRASES[unsent]} on this computer.`;
    return undefined;
  }
}
