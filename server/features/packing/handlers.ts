import type { api } from '#shared/api/index.ts';
import { loggedAs } from '#server/core/log.ts';
import { action, type Handlers } from '#server/http/handler.ts';
import { withCarriers } from '../shipments/index.ts';
import { claimOrder, dropClaims } from './claims.ts';
import { findSent, openForPacking, sentOrderOf } from './open.ts';
import { meaningOf } from './scanned.ts';
import { packAndDispatch } from './station.ts';

/** Fonts and drawing libraries load on first use, to keep the server's start quick. */
function labels(): Promise<typeof import('#server/documents/label.ts')> {
  return import('#server/documents/label.ts');
}

export const packingHandlers: Handlers<typeof api.packing> = {
  async open({ code }, { db, user, now }) {
    const opened = await openForPacking(db, code, { user, now });
    // Loads while the packer scans, so that the day's first label is as quick as the rest.
    setImmediate(
      () =>
        void labels()
          .then(({ warmUp }) => warmUp())
          .catch(loggedAs('Could not load the label fonts')),
    );
    return opened;
  },
  sent: async ({ code }, { db, user }) => ({ sent: await findSent(db, code, user.id) }),
  identify: async ({ code }, { db }) => ({ meaning: await meaningOf(db, code) }),
  claim: action(({ id }, run, { user }) => claimOrder(run, id, user)),
  letGo: action((_input, run, { user }) => dropClaims(run.trx, user.session_id)),
  finish: (pack, context) =>
    withCarriers(context, pack.id, (liveRates) =>
      context.commit(async (run) => {
        const sessionId = context.user.session_id;
        const file = await packAndDispatch(run, pack, { sessionId, liveRates });
        await dropClaims(run.trx, sessionId);
        return sentOrderOf(file);
      }),
    ),
  testLabel: async (format) => (await labels()).testLabel(format),
};
