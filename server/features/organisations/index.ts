export { organisationHandlers } from './handlers.ts';
export {
  clientScope,
  lockClient,
  lockOrganisations,
  organisations,
  type ClientScope,
} from './table.ts';
export { archiveOrganisation } from './archive.ts';
