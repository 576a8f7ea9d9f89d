// A relay and its peers on a simulated network and clock. The peers are the worker's real service, with no page.

/** What a WebSocket frame takes beside its payload. A browser's own are masked. */
const frameBytes = (data, isMasked) => {
  const { length } = Buffer.from(data);
  return length + (length < 126 ? 2 : length < 65_536 ? 4 : 10) + (isMasked ? 4 : 0);
};

export function seeded(seed) {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
}

export class Network {
  now = 0;
  /** Due events, latest first. */
  #events = [];

  /** `engine` has `createService`, `Relay` and `Bindings`. */
  constructor(engine, { seed = 1, limits } = {}) {
    [this.engine, this.random] = [engine, seeded(seed)];
    this.relay = new engine.Relay({ now: () => this.now, after: (ms, work) => this.at(this.now + ms, work) }, limits);
  }

  /** Returns the function that calls it off. */
  at(time, work) {
    const event = { time: Math.max(time, this.now), work };
    this.#events.splice(this.#events.findLastIndex((other) => other.time > event.time) + 1, 0, event);
    return () => (event.work = undefined);
  }

  async pass(ms) {
    for (const end = this.now + ms; this.now < end;) {
      // Promises go on between two slices, as they would between two tasks.
      await new Promise(setImmediate);
      const until = Math.min(this.now + 250, end);
      while (this.#events.at(-1)?.time <= until) {
        const { time, work } = this.#events.pop();
        this.now = time;
        work?.();
      }
      this.now = until;
    }
  }

  /** Lets time pass until a promise has settled, and gives its outcome. */
  async settle(promise, limit = 120_000) {
    let isSettled = false;
    promise.then(...[0, 1].map(() => () => (isSettled = true)));
    for (const end = this.now + limit; !isSettled; await this.pass(50))
      if (this.now > end) throw new Error('It never settled.');
    return promise;
  }

  /**
   * A connection to the relay. Each message takes half the `roundTrip`, give or take half the `jitter`, and none overtakes another.
   * `path` may change at any time: nothing passes before `stalledUntil`, and nothing at all while it `isDown`.
   */
  connect(path, events, deliver = (work) => work()) {
    const line = { isOpen: true, isCut: path.isDown };
    const way = (counter, isMasked) => {
      let last = 0;
      return (work, data) => {
        const { roundTrip = 0, jitter = 0, stalledUntil = 0, bytesPerMs = Infinity } = path;
        const bytes = data === undefined ? 0 : frameBytes(data, isMasked);
        path[counter] = (path[counter] ?? 0) + bytes;
        const flight = Math.max((roundTrip + (this.random() * 2 - 1) * jitter) / 2, 0);
        last = Math.max(last + bytes / bytesPerMs, Math.max(this.now, stalledUntil) + flight);
        this.at(last, () => (line.isCut ||= path.isDown) || work());
      };
    };
    const [up, down] = [way('sent', true), way('received', false)];
    const toPeer = (work, data) => down(() => deliver(() => line.isOpen && work()), data);
    let relayEnd;
    const socket = {
      get bufferedAmount() {
        return path.bufferedAmount ?? 0;
      },
      send: (data) => toPeer(() => events.message(path.tamper?.(data) ?? data), data),
      close: () => toPeer(events.close),
    };
    up(() => {
      relayEnd = this.relay.accept(socket, path.address ?? 'home');
      toPeer(events.open);
    });
    return Object.assign(line, {
      send: (data) => up(() => relayEnd.message(data), data),
      close() {
        line.isOpen = false;
        up(() => relayEnd.close());
      },
    });
  }

  /** A connection that a test speaks through itself. `heard` has the relay's JSON messages, and `frames` the rest. */
  async raw(path = {}) {
    const own = { heard: [], frames: [], isClosed: false };
    const line = this.connect(path, {
      open() {},
      message: (data) => (typeof data === 'string' ? own.heard.push(JSON.parse(data)) : own.frames.push(data)),
      close: () => (own.isClosed = true),
    });
    await this.pass(1);
    own.send = (data) =>
      line.send(typeof data === 'string' || data instanceof Uint8Array ? data : JSON.stringify(data));
    return Object.assign(own, { close: line.close, last: (type) => own.heard.findLast((each) => each.type === type) });
  }

  /** A machine that runs a game. Each of its ticks takes `tickCost`, and it does nothing before `busyUntil`. */
  async machine(game, files, { scene = 'inline', seed = 1, set, file = 'worker.js', ...path } = {}) {
    const machine = { path, tickCost: 0, busyUntil: 0, onTick() {}, lines: [] };
    const inbox = [];
    const work = () => {
      while (inbox.length > 0 && machine.busyUntil <= this.now && !machine.isGone) {
        const started = performance.now();
        inbox.shift()();
        if (machine.isTimed) machine.busyUntil = this.now + performance.now() - started;
      }
      if (inbox.length > 0 && !machine.isGone) this.at(machine.busyUntil, work);
    };
    const deliver = (task) => inbox.push(task) === 1 && work();
    let alarm;
    const scheduler = {
      now: () => Math.max(this.now, machine.busyUntil),
      wake: (callback, ms) => {
        alarm?.();
        let isWanted = true;
        const cancel = this.at(scheduler.now() + ms, () => deliver(() => isWanted && callback()));
        alarm = () => ((isWanted = false), cancel());
      },
    };
    const dial = () => (events) => machine.lines[machine.lines.push(this.connect(path, events, deliver)) - 1];
    const watch = function watch(tick) {
      machine.busyUntil = Math.max(machine.busyUntil, machine.now()) + machine.tickCost;
      machine.onTick(tick);
    };
    const states = Object.entries(game.states).map(([name, own]) => [
      name,
      { ...own, systems: [watch, ...(own.systems ?? [])] },
    ]);
    const service = this.engine.createService({ ...game, states: Object.fromEntries(states) }, scheduler, undefined, {
      dial,
      file,
    });
    await service.init(files, { scene, seed, set });
    await service.prepareRooms();
    service.setPaused(false);
    const view = { zoom: 1 };
    const bindings = new this.engine.Bindings(game.actions, (event) => service.queue([event]));
    return Object.assign(machine, {
      service,
      now: () => this.now,
      hold: (control, value = 1) => bindings.set(control, value),
      press: (control) => [1, 0].forEach((value) => bindings.set(control, value)),
      send: (name, payload) => service.queue([{ type: 'command', name, payload }]),
      point: (x, y) => service.queue([{ type: 'pointer', x, y }]),
      /** The snapshot that its page would get now. */
      look() {
        service.setView(view);
        return service.nextSnapshot(new ArrayBuffer(0), view);
      },
      enter: async (ticket, more) =>
        (machine.ticket = await service.enterRoom({ relay: 'ws://relay', name: '', ticket, ...more })),
      /** Its tab is closed. */
      quit() {
        machine.isGone = true;
        machine.lines.at(-1)?.close();
      },
    });
  }
}
