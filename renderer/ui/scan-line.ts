import { atom, getDefaultStore, type Atom, type PrimitiveAtom } from 'jotai';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { CallFailed, failureOf, isUnanswered } from '#shared/contract/failure.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { refreshAfter } from '#renderer/data/cache.ts';
import { keptAtom, saveKeptWork } from '#renderer/data/kept.ts';
import { isInReachAtom } from '#renderer/data/live.ts';
import { heldUntil } from '#renderer/data/lock.ts';
import { sessionAtom } from '#renderer/data/session.ts';
import { call } from '#renderer/data/transport.ts';
import { play, type Sound } from './sounds.ts';

export interface Feedback {
  sound: Sound;
  text: string;
}

/** A screen's use for its scans, and for any `Press` of a button that has to keep its place among them. */
export interface Worker<Press> {
  take(step: string | Press): Promise<void> | void;
  /** Tells the worker why a step failed. */
  recover(error: unknown): Promise<void> | void;
  feedback(): Feedback | undefined;
}

interface Turn<Press> {
  step: string | Press;
  /** Of the one change that it may make, so that taking it again after a crash repeats nothing. */
  key: string;
}

export interface Backlog {
  /** Scans that wait for a server which does not answer. */
  waiting: number;
  /** Those that had waited and were then refused, too fast for anyone to read. */
  refused: readonly string[];
}

const RETRY_MS = 1000;

const store = getDefaultStore();
const linesAtom = atom<readonly { backlogAtom: Atom<Backlog>; settled(): Promise<void> }[]>([]);

export const waitingScansAtom = atom((get) =>
  get(linesAtom).reduce((sum, { backlogAtom }) => sum + get(backlogAtom).waiting, 0),
);

export function scansSettled(): Promise<unknown> {
  return Promise.all(store.get(linesAtom).map((line) => line.settled()));
}

/** When the server's address changes, another computer may answer at the old one. */
const AWAY_CODES = ['no_answer', 'wrong_key'];

function isServerAway(error: unknown): boolean {
  const failure = failureOf(error);
  return failure.status === 0 ? AWAY_CODES.includes(failure.code) : isUnanswered(failure);
}

/**
 * Takes scans strictly in the order made, each after the one before has finished: a scanner does
 * not wait for the server. They are kept through an outage, and through a crash of the window.
 */
export class ScanLine<Press extends object = never> {
  readonly #turnsAtom: PrimitiveAtom<readonly Turn<Press>[]>;
  readonly #isStalledAtom = atom(false);
  readonly #refusedAtom = atom<readonly string[]>([]);
  readonly #scheduled = new WeakSet<Turn<Press>>();
  #worker: Worker<Press> | undefined;
  #last: Promise<void> = Promise.resolve();
  #current: Turn<Press> | undefined;
  #isCatchingUp = false;

  readonly backlogAtom: Atom<Backlog> = atom((get) => ({
    waiting: get(this.#isStalledAtom) || !get(isInReachAtom) ? get(this.#turnsAtom).length : 0,
    refused: get(this.#refusedAtom),
  }));

  constructor(name: string) {
    this.#turnsAtom = keptAtom<readonly Turn<Press>[]>(`${name} scans`, [], {
      unsent: (turns) => (turns.length > 0 ? 'scans' : undefined),
    });
    store.set(linesAtom, (lines) => [...lines, this]);
  }

  /** Starts with any scans that an earlier window left untaken. */
  open(worker: Worker<Press>): void {
    this.#worker = worker;
    const left = this.#turns.filter((turn) => !this.#scheduled.has(turn));
    this.#isCatchingUp ||= left.length > 0;
    for (const turn of left) void this.#schedule(turn);
  }

  add(step: string | Press): Promise<void> {
    if (store.get(this.#isStalledAtom)) play('waiting');
    const turn = { step, key: crypto.randomUUID() };
    store.set(this.#turnsAtom, (turns) => [...turns, turn]);
    return this.#schedule(turn);
  }

  /** For housekeeping that must not overtake a scan, and that a crash may forget. */
  inTurn(chore: () => Promise<void> | void): Promise<void> {
    this.#last = this.#last
      .then(chore)
      .catch((error: unknown) => this.#worker?.recover(error))
      .catch(reportError);
    return this.#last;
  }

  settled(): Promise<void> {
    return store.get(this.#isStalledAtom) ? Promise.resolve() : this.#last;
  }

  /** For a scan's readings, and for changes that may safely be made twice. */
  read<E extends Endpoint>(endpoint: E, input: InputOf<E>): Promise<ReplyOf<E>> {
    return this.#untilAnswered(() => call(endpoint, input));
  }

  async change<E extends Endpoint>(endpoint: E, input: InputOf<E>): Promise<ReplyOf<E>> {
    const key = this.#current?.key;
    // Main has the key before the server can.
    saveKeptWork();
    try {
      const reply = await this.#untilAnswered(() => call(endpoint, input, key));
      // Under a lock its label could not be queued, so the scan stays in line, whoever unlocks.
      await heldUntil();
      return reply;
    } finally {
      void refreshAfter(endpoint);
    }
  }

  discardWaiting(): void {
    store.set(this.#turnsAtom, []);
  }

  dismissRefused(): void {
    store.set(this.#refusedAtom, []);
  }

  get #turns(): readonly Turn<Press>[] {
    return store.get(this.#turnsAtom);
  }

  #schedule(turn: Turn<Press>): Promise<void> {
    this.#scheduled.add(turn);
    return this.inTurn(() => (this.#turns.includes(turn) ? this.#take(turn) : undefined));
  }

  async #take(turn: Turn<Press>): Promise<void> {
    const [worker, { step }] = [this.#worker, turn];
    this.#current = turn;
    try {
      await worker?.take(step);
    } catch (error) {
      await worker?.recover(error);
    } finally {
      this.#current = undefined;
      store.set(this.#turnsAtom, (turns) => turns.filter((each) => each !== turn));
    }
    this.#isCatchingUp &&= this.#turns.length > 0;
    const feedback = worker?.feedback();
    if (this.#isCatchingUp && typeof step === 'string' && feedback?.sound === 'wrong')
      store.set(this.#refusedAtom, (all) => [...all, `${scannedText(step)}: ${feedback.text}`]);
  }

  /** A chore is not worth holding scans up for, so only a scan's own call is tried again. */
  async #untilAnswered<Reply>(attempt: () => Promise<Reply>): Promise<Reply> {
    const turn = this.#current;
    try {
      for (let tries = 0; !turn || this.#turns.includes(turn); tries += 1) {
        try {
          return await attempt();
        } catch (error) {
          // Scans that have waited also wait for their maker to sign in again.
          const isSignedOut = this.#isCatchingUp && failureOf(error).status === 401;
          if (!turn || !(isSignedOut || isServerAway(error))) throw error;
          // One lost reply is asked for again at once, and nobody need know.
          if (tries > 0) await this.#stall();
        }
      }
      throw new CallFailed({
        code: 'discarded',
        message: 'The waiting scans are discarded. The first may have counted, so check it.',
      });
    } finally {
      store.set(this.#isStalledAtom, false);
    }
  }

  async #stall(): Promise<void> {
    if (!store.get(this.#isStalledAtom)) play('waiting');
    this.#isCatchingUp = true;
    store.set(this.#isStalledAtom, true);
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (store.get(sessionAtom)?.status !== 'signed_in');
  }
}
