import { parsed } from '#shared/contract/wire.ts';
import type { Connection } from '../connection.ts';
import { endpointFor } from '../endpoints.ts';
import type { ChannelsOf } from '../ipc.ts';
import { openAsPdf } from '../printing/index.ts';
import type { PrintQueue } from '../printing/queue.ts';
import { notAllowed } from '../not-allowed.ts';

export function printChannels(connection: Connection, printQueue: PrintQueue): ChannelsOf<'print'> {
  return {
    async 'print:add'(request) {
      parsed(endpointFor(request.route, 'file').input, request.input);
      if (!connection.hasSession) throw notAllowed('Sign in to print.');
      await printQueue.add(request);
    },
    'print:jobs': async () => printQueue.jobs,
    'print:again': async ({ id }) => void printQueue.printAgain((job) => job.id === id),
    'print:again-doubtful': async () => printQueue.printAgain(({ state }) => state === 'doubtful'),
    'print:open': ({ id }) => openAsPdf(printQueue, connection, id),
    'print:discard': async ({ ids }) => printQueue.discard(ids),
  };
}
