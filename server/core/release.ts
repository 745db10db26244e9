import manifest from '../../package.json' with { type: 'json' };

/** The version of Packhouse that this server belongs to. */
export const RELEASE = manifest.version;
