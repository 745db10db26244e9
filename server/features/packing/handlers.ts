import type { api } from '#shared/api/index.ts';
import { action, type Handlers } from '#server/http/handler.ts';
import { shipmentOf } from '../shipments/index.ts';
import { claimOrder, dropClaims } from './claims.ts';
import { openForPacking } from './open.ts';
import { packAndDispatch } from './station.ts';

/** Fonts and drawing libraries load on first use, to keep the server's start quick. */
function labels(): Promise<typeof import('#server/documents/label.ts')> {
  return import('#server/documents/label.ts');
}

export const packingHandlers: Handlers<typeof api.packing> = {
  async open({ code }, { db, now }) {
    const opened = await openForPacking(db, code, now);
    // Loads while the packer scans, so that the day's first label is as quick as the rest.
    setImmediate(
      () =>
        void labels()
          .then(({ warmUp }) => warmUp())
          .catch(console.error),
    );
    return opened;
  },
  claim: action(({ id }, run, { user }) => claimOrder(run, id, user)),
  letGo: action((_input, run, { user }) => dropClaims(run.trx, user.session_id)),
  finish: (pack, { commit, user }) =>
    commit(async (run) => {
      const file = await packAndDispatch(run, pack, { sessionId: user.session_id });
      await dropClaims(run.trx, user.session_id);
      return { shipment: shipmentOf(file), status: file.order.status };
    }),
  testLabel: async (format) => (await labels()).testLabel(format),
};
