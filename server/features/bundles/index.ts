export { contentsOf, saveBundle } from './contents.ts';
export { bundleHandlers } from './handlers.ts';
export { bundleExports, bundleImport, componentImport } from './imports.ts';
