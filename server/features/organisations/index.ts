export { organisationHandlers } from './handlers.ts';
export {
  clientScope,
  lockClient,
  lockEvenIfArchived,
  lockOrganisations,
  organisations,
  type ClientScope,
} from './table.ts';
export { archiveOrganisation } from './archive.ts';
