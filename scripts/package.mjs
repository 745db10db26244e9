// Packages the built app for this system, under dist/.
import { installedElectron, runBuilder } from './builder.mjs';

await runBuilder({ dir: true }, installedElectron());
