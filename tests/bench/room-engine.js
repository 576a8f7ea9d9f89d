// What the rows on rooms and on saving need, as one bundle, so that the games and the worker's service share one engine.
import { readFileSync } from 'node:fs';
import { useKernels } from '../../engine/sim/memory/kernel-module.ts';
import legions from '../../games/legions/game.ts';

useKernels(readFileSync('engine/sim/memory/compiled.wasm'));
await legions.load(readFileSync);

export { readGameFiles } from '../../engine/assets/game-files.ts';
export { Bindings } from '../../engine/protocol/bindings.ts';
export { Relay } from '../../engine/relay/relay.ts';
export { diskFolder } from '../../engine/testing/disk-folder.ts';
export { InputType, Frame, readTurn, writePair } from '../../engine/wire/frames.ts';
export { PROTOCOL } from '../../engine/wire/limits.ts';
export { default as arena } from '../../games/arena/game.ts';
export { legions };
export { createService } from '../../workers/service.ts';
export { socketRelay } from '../../engine/relay/sockets.ts';
