// The browser decodes, reads and stores in real time. Game time stands still meanwhile, so that a run repeats.

/** Work that takes longer, such as a picture that is never decoded, no longer holds the run up. */
const LONGEST_MS = 3000;

const [after, cancel] = [setTimeout.bind(globalThis), clearTimeout.bind(globalThis)];
const underWay = new Set<Promise<unknown>>();

export function waitFor(work: Promise<unknown>): void {
  const done: Promise<unknown> = new Promise<void>((resolve) => {
    const timer = after(resolve, LONGEST_MS);
    const end = () => resolve(cancel(timer));
    work.then(end, end);
  }).then(() => underWay.delete(done));
  underWay.add(done);
}

const waitForEvent = (target: EventTarget, ...names: string[]) =>
  waitFor(new Promise((resolve) => names.forEach((name) => target.addEventListener(name, resolve, { once: true }))));

const nextTask = () =>
  new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

export const isWorking = (): boolean => underWay.size > 0;

/** Whoever waits for one piece of work may start the next. */
export async function finishWork(): Promise<void> {
  const ROUNDS = 100;
  for (let round = 0; round < ROUNDS && (round === 0 || isWorking()); round++) {
    await Promise.all(underWay);
    await nextTask();
  }
}

type Method = (this: unknown, ...args: unknown[]) => unknown;

function afterEach<Self, Result>(owner: object, names: string, notice: (result: Result, self: Self) => void): void {
  const methods = owner as Record<string, Method>;
  for (const name of names.split(' ')) {
    const own = methods[name]!;
    methods[name] = function (...args) {
      const result = own.apply(this, args);
      notice(result as Result, this as Self);
      return result;
    };
  }
}

export function noticeWork(): void {
  for (const [owner, names] of [
    [window, 'createImageBitmap'],
    [Response.prototype, 'arrayBuffer blob json text'],
    [Blob.prototype, 'arrayBuffer text'],
    [HTMLImageElement.prototype, 'decode'],
    [OffscreenCanvas.prototype, 'convertToBlob'],
    [BaseAudioContext.prototype, 'decodeAudioData'],
    [FontFace.prototype, 'load'],
    [Object.getPrototypeOf(document.fonts), 'load'],
    [SubtleCrypto.prototype, 'decrypt deriveBits deriveKey digest encrypt exportKey importKey sign verify'],
    [IDBFactory.prototype, 'databases'],
    [CacheStorage.prototype, 'delete has keys match open'],
    [Cache.prototype, 'delete keys match put'],
    [WebAssembly, 'compile instantiate'],
  ] as [object, string][])
    afterEach(owner, names, waitFor);
  const untilLoaded = (_: unknown, reader: EventTarget) => waitForEvent(reader, 'loadend');
  afterEach(FileReader.prototype, 'readAsArrayBuffer readAsBinaryString readAsDataURL readAsText', untilLoaded);
  afterEach(XMLHttpRequest.prototype, 'send', (_, request: XMLHttpRequest) => {
    if (request.readyState !== request.DONE) untilLoaded(_, request);
  });
  afterEach(IDBFactory.prototype, 'open deleteDatabase', (request: IDBRequest) =>
    waitForEvent(request, 'success', 'error', 'blocked'),
  );
  afterEach(IDBDatabase.prototype, 'transaction', (it: IDBTransaction) => waitForEvent(it, 'complete', 'abort'));

  const { toBlob } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.toBlob = function (take, ...options) {
    let end: () => void;
    toBlob.call(this, (blob) => (end(), take(blob)), ...options);
    waitFor(new Promise<void>((resolve) => (end = resolve)));
  };
  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src')!;
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    ...source,
    set(this: HTMLImageElement, address: string) {
      source.set!.call(this, address);
      waitForEvent(this, 'load', 'error');
    },
  });
  window.WebSocket = class extends WebSocket {
    constructor(...args: ConstructorParameters<typeof WebSocket>) {
      super(...args);
      waitForEvent(this, 'open', 'close');
    }
  };
}
