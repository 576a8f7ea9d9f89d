// What features send to the page. Each has the key of its own name in a snapshot.
import type { Channels } from '../protocol/channels.ts';
import type { Rectangle } from '../sim/basics/rectangle.ts';
import type { Viewer } from '../sim/features/feature.ts';
import type { Simulation } from '../sim/simulation.ts';

/** What goes with each view's picture. */
export function packChannels({ world, calls, context }: Simulation, viewer: Viewer, callsGame: boolean): Channels {
  const read = (name: string, work: () => unknown) => (callsGame ? calls.runReader(name, context, work) : undefined);
  const packed: Record<string, unknown> = {};
  for (const [{ name, channel }, state] of world.features)
    if (channel?.pack) packed[name] = channel.pack(state, viewer, world, read);
  return packed;
}

/** What has changed since the last snapshot that was delivered. */
export function packChanges({ world }: Simulation, sightsOf: (layer: string) => Rectangle[]): Channels {
  const cells = [...world.features].flatMap(([{ cells }, state]) => cells?.picture(state, sightsOf) ?? []);
  const packed: Record<string, unknown> = { cells };
  for (const [{ name, channel }, state] of world.features)
    if (channel?.changes) packed[name] = channel.changes(state, world);
  return packed;
}

export function tellChannels({ world }: Simulation, news: 'delivered' | 'resend'): void {
  for (const [{ channel, cells }, state] of world.features) {
    channel?.[news]?.(state);
    cells?.[news](state);
  }
}
