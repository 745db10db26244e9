import { getDefaultStore, type PrimitiveAtom } from 'jotai';
import type { WaitingLine } from '#shared/api/inbound.ts';
import { api } from '#shared/api/index.ts';
import type { OrderDetail } from '#shared/api/orders.ts';
import type { Item, Suggestion } from '#shared/api/products.ts';
import type { InputOf } from '#shared/contract/endpoint.ts';
import { failureOf } from '#shared/contract/failure.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { parseDay } from '#shared/rules/calendar.ts';
import { multipleIn } from '#shared/rules/floor-commands.ts';
import { describeWaiting } from '#shared/rules/receiving.ts';
import { fold, joined } from '#shared/rules/text.ts';
import { keptAtom } from '#renderer/data/kept.ts';
import { ScanLine, type Feedback } from '#renderer/ui/scan-line.ts';
import { play, type Sound } from '#renderer/ui/sounds.ts';
export const RECEIVING_MODES = ['Good', 'Damaged', 'Put away'] as const;
export type ReceivingMode = (typeof RECEIVING_MODES)[number];

type Receipt = InputOf<typeof api.inbound.receive> & { item_id: number; quantity: number };
type Lot = Pick<Receipt, 'lot_code' | 'expires_on'>;

/** A receipt that needs another scan before it can be sent. */
interface Unfinished {
  awaits: 'lot' | 'expiry' | 'serial';
  item: Item;
  receipt: Receipt;
}

export interface ReceivingState {
  mode: ReceivingMode;
  /** What the next scan of an item counts for. */
  multiple?: number;
  unfinished?: Unfinished;
  /** The stock whose location is to be scanned next. */
  carrying?: WaitingLine;
  /** The lot that each SKU is being received into. */
  lots: ReadonlyMap<number, Lot>;
  last?: { receipt: Receipt; text: string };
  feedback?: Feedback;
}

type Press = { button: 'undo' | 'next lot' } | { button: 'mode'; mode: ReceivingMode };

const FRESH: ReceivingState = { mode: 'Good', lots: new Map() };

const store = getDefaultStore();
const desks = new Map<number, ReceivingDesk>();

/** An order has one desk, whose scans go on being taken after its screen has closed. */
export function deskFor(order: OrderDetail): ReceivingDesk {
  const desk = desks.get(order.id) ?? new ReceivingDesk(order);
  desks.set(order.id, desk);
  return desk;
}

/** Turns the scans for one inbound order into receipts and put-aways, strictly in turn. */
class ReceivingDesk {
  readonly stateAtom: PrimitiveAtom<ReceivingState>;
  readonly line: ScanLine<Press>;
  readonly #order: OrderDetail;

  constructor(order: OrderDetail) {
    this.#order = order;
    this.stateAtom = keptAtom(`receiving ${order.id}`, FRESH);
    this.line = new ScanLine(`receiving ${order.id}`);
  }

  /** Gives the function that closes it, after which no lot or mode is taken for granted. */
  open(): () => void {
    this.line.open({
      take: (step) => (typeof step === 'string' ? this.#scan(step) : this.#press(step)),
      recover: (error) => this.#recover(error),
      feedback: () => this.#state.feedback,
    });
    return () => void this.line.inTurn(() => store.set(this.stateAtom, FRESH));
  }

  #recover(error: unknown): void {
    const { errors, message } = failureOf(error);
    this.#answer('wrong', Object.values(errors)[0]?.[0] ?? message, {
      unfinished: undefined,
      multiple: undefined,
    });
  }

  async #scan(code: string): Promise<void> {
    const { mode, unfinished } = this.#state;
    const multiple = multipleIn(code);
    if (unfinished) return this.#complete(unfinished, scannedText(code));
    if (multiple)
      return this.#answer('right', `The next scan counts for ${multiple}`, { multiple });
    return mode === 'Put away' ? this.#carry(code) : this.#take(code);
  }

  async #press(press: Press): Promise<void> {
    const { lots, last } = this.#state;
    if (press.button === 'mode') store.set(this.stateAtom, { mode: press.mode, lots });
    else if (press.button === 'next lot')
      this.#answer('right', 'The next scan asks for its lot', { lots: new Map() });
    else if (last) {
      const { receipt, text } = last;
      await this.line.change(api.inbound.receive, { ...receipt, quantity: -receipt.quantity });
      this.#answer('done', `Taken back: ${text}`, { last: undefined });
    }
  }

  get #state(): ReceivingState {
    return store.get(this.stateAtom);
  }

  #answer(sound: Sound, text: string, changes: Partial<ReceivingState> = {}): void {
    store.set(this.stateAtom, (state) => ({ ...state, ...changes, feedback: { sound, text } }));
    play(sound);
  }

  async #find(code: string): Promise<Suggestion | undefined> {
    const { results } = await this.line.read(api.products.suggestWithin, {
      term: code,
      organisation_id: this.#order.organisation_id,
    });
    return results.find(({ is_exact }) => is_exact);
  }

  async #take(code: string): Promise<void> {
    const found = await this.#find(code);
    if (!found)
      return this.#answer(
        'wrong',
        `${this.#order.organisation_name} has no SKU ${scannedText(code)}. Put it aside.`,
        { multiple: undefined },
      );
    const { item } = await this.line.read(api.products.show, { id: found.id });
    const { mode, multiple = 1, lots } = this.#state;
    const goods = { item_id: item.id, item_type_id: found.item_type_id, ...lots.get(item.id) };
    return this.#send(item, {
      ...goods,
      id: this.#order.id,
      quantity: multiple,
      is_damaged: mode === 'Damaged',
    });
  }

  async #complete({ awaits, item, receipt }: Unfinished, text: string): Promise<void> {
    if (awaits === 'serial') return this.#send(item, { ...receipt, serials: [text] });
    if (awaits === 'lot') {
      if (await this.#find(text)) return this.#answer('wrong', 'That is a SKU, and not a lot.');
      return this.#answer('right', `Lot ${text}`, {
        unfinished: { awaits: 'expiry', item, receipt: { ...receipt, lot_code: text } },
      });
    }
    const expires_on = fold(text) === 'none' ? null : parseDay(text);
    if (expires_on === undefined) return this.#answer('wrong', `${text} is not a date.`);
    return this.#send(item, { ...receipt, expires_on });
  }

  async #send(item: Item, receipt: Receipt): Promise<void> {
    const needsSerial = item.tracks_serials && this.#order.parent_id !== null && !receipt.serials;
    const awaits = item.tracks_lots && !receipt.lot_code ? 'lot' : needsSerial && 'serial';
    if (awaits) return this.#answer('right', item.name, { unfinished: { awaits, item, receipt } });

    const { report } = await this.line.change(api.inbound.receive, receipt);
    const line = report.lines.find(({ id }) => id === item.id);
    const { lot_code, expires_on } = receipt;
    const { received = 0, damaged = 0, expected = 0 } = line ?? {};
    const isOver = received + damaged > expected;
    const text = joined([
      `${item.sku}: ${received + damaged} of ${expected}`,
      lot_code && `lot ${lot_code}`,
      isOver ? 'more than expected' : '',
    ]);
    return this.#answer(isOver ? 'done' : 'right', text, {
      unfinished: undefined,
      multiple: undefined,
      last: { receipt, text: `${receipt.quantity} × ${item.sku}` },
      lots: lot_code
        ? new Map(this.#state.lots).set(item.id, { lot_code, expires_on })
        : this.#state.lots,
    });
  }

  async #carry(code: string): Promise<void> {
    const { id, warehouse_id } = this.#order;
    const { carrying, multiple } = this.#state;
    const found = await this.#find(code);
    if (found || !carrying) {
      const { to_put_away } = (await this.line.read(api.inbound.report, { id })).report;
      const waiting = to_put_away.filter(({ item_id }) => item_id === found?.id);
      // Scanning it again steps to its next lot or type.
      const next =
        waiting[(waiting.findIndex((line) => line.id === carrying?.id) + 1) % waiting.length];
      if (!next)
        return this.#answer(
          'wrong',
          `Nothing called ${scannedText(code)} is waiting to be put away.`,
        );
      return this.#answer('right', describeWaiting(next), { carrying: next });
    }
    const { location } = await this.line.read(api.locations.byBarcode, {
      warehouse_id,
      barcode: code,
    });
    const quantity = multiple ?? carrying.quantity;
    await this.line.change(api.inbound.putAway, {
      id,
      balance_id: carrying.id,
      location_id: location.id,
      quantity,
    });
    return this.#answer(
      'done',
      `${describeWaiting({ ...carrying, quantity })} put in ${location.name}`,
      { carrying: undefined, multiple: undefined },
    );
  }
}
