/** The names of a game's own features begin so, which none of the engine's do. */
export const OWN_PREFIX = 'features.';

/** The name that a game gave one of its own features. */
export const ownNameOf = (name: string) => name.slice(OWN_PREFIX.length);
