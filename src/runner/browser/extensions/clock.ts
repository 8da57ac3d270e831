// The clocks and the luck that extensions use and the VM does not.
import type { World } from '../../../driver/world.ts';

/** The page is on the run's clock and seed from now on, also between frames. */
export function keepOnClock(world: World): void {
  void world.inCharge(() => new Promise(() => {}));
  const start = world.now;
  const now = () => world.readClock() - start;
  const nextFrame = (run: (argument: never) => void, argument: () => unknown) =>
    world.after(0, () => run(argument() as never));
  Object.assign(window, {
    requestAnimationFrame: (run: FrameRequestCallback) => nextFrame(run, now),
    requestIdleCallback: (run: IdleRequestCallback) =>
      nextFrame(run, () => ({ didTimeout: true, timeRemaining: () => 0 })),
    cancelAnimationFrame: world.cancel,
    cancelIdleCallback: world.cancel,
  });
  Object.defineProperties(performance, { now: { value: now, writable: true }, timeOrigin: { value: start } });

  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const formatOf = Object.getOwnPropertyDescriptor(prototype, 'format')!.get!;
  prototype.formatToParts = function (date = Date.now()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(prototype, 'format', {
    get() {
      return (date = Date.now()) => formatOf.call(this)(date);
    },
  });

  const below = (count: number) => Math.floor(Math.random() * count);
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array!.buffer, array!.byteOffset, array!.byteLength);
    bytes.forEach((_, at) => (bytes[at] = below(256)));
    return array;
  };
  crypto.randomUUID = () =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (mark) =>
      (mark === 'x' ? below(16) : 8 + below(4)).toString(16),
    ) as ReturnType<Crypto['randomUUID']>;
}
