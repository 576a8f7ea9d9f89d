// A relay in a process of its own, which answers each message with what it has used so far.
import { createServer } from 'node:http';

const { socketRelay } = await import(process.argv[2]);
const server = createServer().on('upgrade', socketRelay({ rooms: 500, roomsPerAddress: 500 }).upgrade);
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  process.send({ cpuMs: (user + system) / 1000, bytes: heapUsed + external, at: performance.now() });
});
