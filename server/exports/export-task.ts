import { declarations } from '#shared/api/index.ts';
import type { Download } from '#shared/contract/files.ts';
import { MAX_IMPORT_ROWS } from '#shared/contract/imports.ts';
import { pluralOf, type ExportFormat, type Pagination } from '#shared/contract/paging.ts';
import { counted } from '#shared/rules/text.ts';
import { conflict, found } from '../core/refusal.ts';
import { inPlace, type Task } from '../core/tasks.ts';
import type { Caller } from '../http/admission.ts';
import { handlerFor, type Context } from '../http/handler.ts';
import { replyJson } from '../http/output.ts';
import { plainRow, type ListExport } from './columns.ts';

interface ExportRequest {
  route: string;
  input: object;
  format: ExportFormat;
  caller: Caller;
  now: Date;
}

export type ExportTask = Task<ExportRequest, Download>;

/**
 * Exports any list by asking its own handler for one page of everything. So a file always holds
 * what the screen would show to the same user under the same filters.
 */
export function exportTaskFor(handlers: object, special: readonly ListExport[]): ExportTask {
  return {
    name: 'export',
    async run({ route, input, format, caller, now }, database, checkpoint) {
      const declared = found(declarations.get(route), 'list');
      const plural = found(pluralOf(declared.endpoint), 'list');
      // This is the worker thread already, so a list's own task runs in place.
      const tasks = inPlace(database, checkpoint);
      // A list only reads, so this is all of a request's context that it uses.
      const context = {
        db: database.reader,
        now,
        ...caller,
        isExport: true,
        server: { database, tasks },
      } as Context;
      const read = (per_page: number): Promise<unknown> =>
        handlerFor(declared, handlers)({ ...input, page: 1, per_page }, context);

      const { total_count } = ((await read(1)) as { pagination: Pagination }).pagination;
      if (total_count === 0) throw conflict('nothing_to_export', 'There are no rows to export.');
      if (total_count > MAX_IMPORT_ROWS) {
        throw conflict(
          'too_many_rows',
          `That is ${counted(total_count, 'row')}. Filter it down to ${counted(MAX_IMPORT_ROWS, 'row')} or fewer.`,
        );
      }
      const reply = JSON.parse(
        replyJson(declared.endpoint, await read(MAX_IMPORT_ROWS), caller.user?.role),
      ) as Record<string, never[]>;
      const rowOf = special.find(({ routes }) => routes.includes(route))?.rowOf ?? plainRow;
      const { exportFile } = await import('./files.ts');
      return exportFile(
        plural.replaceAll('_', '-'),
        (reply[plural] ?? []).map((row) => rowOf(row)),
        format,
      );
    },
  };
}
