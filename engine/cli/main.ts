import { unknownName } from '../config/input-error.ts';
import { check } from './check.ts';
import type { Command } from './command.ts';
import { create } from './new.ts';
import { relay } from './relay.ts';
import { run } from './run.ts';
import { build, dev } from './site.ts';
import { sweep } from './sweep.ts';

const COMMANDS = new Map<string, Command>(Object.entries({ new: create, dev, build, run, sweep, check, relay }));

const OVERVIEW = `${[...COMMANDS.values()].map(({ usage }) => usage.split('\n')[0]).join('\n       ')}

Add --help to a command for its options.`;

/** Returns the exit code: 0 for success, 1 for a fault in the input or the game, 2 for a wrong call. */
export async function main([name, ...args]: string[]): Promise<number> {
  const command = COMMANDS.get(name);
  const usage = `Usage: ${command?.usage ?? OVERVIEW}`;
  if ([name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(usage);
    return 0;
  }
  let work: ReturnType<Command['prepare']>;
  try {
    if (!command)
      throw new Error(name === undefined ? 'expected a command.' : unknownName('command', name, [...COMMANDS.keys()]));
    work = command.prepare(args);
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${usage}`);
    return 2;
  }
  try {
    return await work();
  } catch (error) {
    console.error(error instanceof Error ? error.message : String(error));
    return 1;
  }
}
