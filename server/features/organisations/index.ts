export { organisationHandlers } from './handlers.ts';
export {
  clientScope,
  lockClient,
  lockOrganisations,
  organisations,
  type ClientScope,
} from './table.ts';
