import { sql, type SqlBool } from 'kysely';
import { MINUTE_MS } from '#server/core/command.ts';
import type { ErrandName } from '#server/outside/outbox.ts';

/** The errand that each connected account repeats for as long as it is connected. */
export const TRACKING: ErrandName<object> = { name: 'track parcels' };

/** Spelled as the partial index spells it, so that it can be used. */
export const AWAITS_MANIFEST = sql<SqlBool>`awaits_manifest`;

/** How often a parcel is asked after, as far as its carrier's rate limit allows. */
export const TRACKING_INTERVAL_MS = 4 * 60 * MINUTE_MS;
