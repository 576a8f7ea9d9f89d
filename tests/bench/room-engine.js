// What the rows on rooms need, as one bundle, so that the games and the worker's service share one engine.
import { readFileSync } from 'node:fs';
import { useKernels } from '../../engine/sim/memory/kernel-module.ts';

useKernels(readFileSync('engine/sim/memory/compiled.wasm'));

export { readGameFiles } from '../../engine/assets/game-files.ts';
export { Bindings } from '../../engine/protocol/bindings.ts';
export { Relay } from '../../engine/relay/relay.ts';
export { diskFolder } from '../../engine/testing/disk-folder.ts';
export { InputType, Frame, readTurn, writePair } from '../../engine/wire/frames.ts';
export { PROTOCOL } from '../../engine/wire/limits.ts';
export { default as arena } from '../../games/arena/game.ts';
export { default as legions } from '../../games/legions/game.ts';
export { createService } from '../../workers/service.ts';
export { socketRelay } from '../../engine/relay/sockets.ts';
