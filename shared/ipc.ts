import { z } from 'zod';
import { auth, firstAdminFields, type Identity } from './api/auth.ts';
import type { Outcome } from './contract/failure.ts';
import * as field from './contract/fields.ts';
import { dpi } from './contract/labels.ts';
import { EXPORT_FORMATS } from './contract/paging.ts';

/** What a window may know about the session. The tokens stay in main. */
export type Session =
  | { status: 'signed_in'; identity: Identity }
  /** After choosing to leave, the next to sign in may be someone else, who starts afresh. */
  | { status: 'signed_out'; byChoice?: boolean }
  | { status: 'needs_set_up' }
  | { status: 'outdated'; updateUrl: string | null }
  | { status: 'unavailable'; message: string };

export const workstation = z.object({
  /** Blank where there is no printer: labels are then saved as PDFs. */
  printer_host: field.orEmpty(
    field
      .text(253)
      .regex(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*)$/i, 'Enter only a host name or IP address'),
  ),
  printer_port: field.withDefault(field.whole({ min: 1, max: 65_535 }), 9100),
  printer_dpi: dpi.default(203),
  ask_where_to_save: field.withDefault(field.flag, true),
});
export type Workstation = z.output<typeof workstation>;

export type LabelOutcome = { sentTo: string } | { savedAs: string };

export interface Diagnostics {
  version: string;
  electron: string;
  server: string;
  keepsSession: boolean;
}

const apiRequest = z.object({ route: z.string(), input: z.record(z.string(), z.unknown()) });
const ofOrder = z.object({ id: field.id });

/** Everything that a window may ask of main, with the schema that main parses it by. */
export const requests = {
  'api:call': apiRequest.extend({
    idempotencyKey: z.uuid().optional(),
    callId: z.uuid().optional(),
  }),
  'api:cancel': z.object({ callId: z.uuid() }),
  'api:save': apiRequest.extend({ format: z.enum(EXPORT_FORMATS).optional() }),
  'session:load': z.undefined(),
  'session:set-up': z.object(firstAdminFields),
  'session:sign-in': auth.signIn.input,
  'session:sign-out': z.undefined(),
  'workstation:read': z.undefined(),
  'workstation:save': workstation,
  'workstation:diagnostics': z.undefined(),
  'label:print': ofOrder.extend({ kind: z.enum(['shipment', 'parcel']).default('shipment') }),
  'label:open': ofOrder,
  'label:test': z.undefined(),
};

export type Channel = keyof typeof requests;

export interface Answers extends Record<Channel, unknown> {
  'api:call': unknown;
  'api:cancel': void;
  /** The saved file's name, without its folder, or null if the user cancelled. */
  'api:save': string | null;
  'session:load': Session;
  'session:set-up': void;
  'session:sign-in': void;
  'session:sign-out': void;
  'workstation:read': Workstation;
  'workstation:save': Workstation;
  'workstation:diagnostics': Diagnostics;
  'label:print': LabelOutcome;
  'label:open': void;
  'label:test': LabelOutcome;
}

export type RequestOf<Name extends Channel> = z.input<(typeof requests)[Name]>;

/** `window.packhouse`. */
export interface Bridge {
  invoke<Name extends Channel>(
    channel: Name,
    request: RequestOf<Name>,
  ): Promise<Outcome<Answers[Name]>>;
  onSession(listener: (session: Session) => void): void;
}

/** Every request crosses on the first of these, and main pushes the session on the second. */
export type Wire = 'packhouse:request' | 'packhouse:session';
