import type { api } from '#shared/api/index.ts';
import { enqueue } from '#server/core/jobs.ts';
import { found } from '#server/core/refusal.ts';
import { listOf } from '#server/db/queries.ts';
import { action, command, type Handlers } from '#server/http/handler.ts';
import { answeredBy } from '#server/http/reading-task.ts';
import { organisations } from '../organisations/index.ts';
import { generateDraft } from './generate.ts';
import { startMonthEnd } from './month-end.ts';
import { previewRepricingTask, repricingJob } from './reprice.ts';
import { changingFee, recurringFees, setTerms } from './terms.ts';
import { accountTask, unbilledTask } from './unbilled.ts';
import { listUnpriced, priceUnpriced } from './unpriced.ts';

export const billingHandlers: Handlers<typeof api.billing> = {
  terms: async ({ id }, { db }) => ({
    terms: found(await organisations.all(db, { id }).executeTakeFirst(), 'organisation'),
  }),
  setTerms: command(async (input, run) => ({ terms: await setTerms(run, input) })),
  fees: {
    show: async (locator, { db }) => ({ recurring_fee: await recurringFees.find(db, locator) }),
    create: changingFee(async (fee, run) => ({
      recurring_fee: await recurringFees.create(run, fee),
    })),
    update: changingFee(async ({ id, organisation_id, ...changes }, run) => ({
      recurring_fee: await recurringFees.update(run, { id, organisation_id }, changes),
    })),
    remove: changingFee((locator, run) => recurringFees.archive(run, locator).then(() => ({}))),
    list: ({ organisation_id, ...paging }, { db }) =>
      listOf('recurring_fees', recurringFees.live(db, { organisation_id }).orderBy('id'), paging),
  },

  unbilled: answeredBy(unbilledTask),
  unpriced: (input, { db }) => listUnpriced(db, input),
  price: action((input, run) => priceUnpriced(run, input)),

  async generateAll(dates, { commit, server }) {
    const started = await commit(async (run) => ({ job_uid: await startMonthEnd(run, dates) }));
    server.jobs.wake();
    return started;
  },

  previewRepricing: (scope, { server, hangUp }) =>
    server.tasks.run(previewRepricingTask, scope, hangUp()),
  async reprice(payload, { commit, server }) {
    const started = await commit(async (run) => {
      await organisations.find(run.trx, { id: payload.id });
      return {
        job_uid: await enqueue(run, repricingJob, { payload, total: 0, file_sha256: null }),
      };
    });
    server.jobs.wake();
    return started;
  },
};

export const draftingHandlers: Pick<Handlers<typeof api.invoices>, 'generate' | 'account'> = {
  generate: generateDraft,
  account: answeredBy(accountTask),
};
