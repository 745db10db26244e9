export { backupHandlers } from './handlers.ts';
export { backupTask, checkBackupTask, makeDailyBackup } from './make.ts';
export { adoptFormerKeys } from './recovery.ts';
