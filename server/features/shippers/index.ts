import type { Task } from '#server/core/tasks.ts';
import type { ListExport } from '#server/exports/columns.ts';
import type { ImportPipeline } from '#server/imports/pipeline.ts';

export { shipperHandlers } from './handlers.ts';
export { readFreightServices, readOwnAccounts, services, shippers, zones } from './tables.ts';
export type { RateCardService } from './tables.ts';

export const shipperImports: readonly Pick<ImportPipeline<object>, 'job' | 'tasks'>[] = [];
export const shipperExports: readonly ListExport[] = [];
export const shipperTasks: readonly Task[] = [];
