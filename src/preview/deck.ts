import type { Failed, FromPlayer, Game, Recording, ToPlayer } from './player/messages.ts';

const PLAYER = document.body.dataset.player!;

export interface Listener {
  onShown(): void;
  onFailed(failed: Failed, wasRecorder: boolean): void;
  onRecorded(recording: Recording): void;
}

interface Loading {
  frame: HTMLIFrameElement;
  game: Game;
  isRecorder: boolean;
}

/** Holds the game's frame. A new one loads out of sight, and takes its place only if that works. */
export class Deck {
  #shown?: HTMLIFrameElement;
  #loading?: Loading;
  /** Those of the shown frame, which can load any other game that has them. A recorder has none. */
  #settings?: string;
  #isGoing = false;

  constructor(
    private readonly box: HTMLElement,
    private readonly listener: Listener,
  ) {
    addEventListener('message', (event: MessageEvent<FromPlayer>) => event.origin === PLAYER && this.#hear(event));
    new ResizeObserver(() => box.style.setProperty('--box-width', String(box.clientWidth))).observe(box);
  }

  load(game: Game, mode: 'play' | 'record', title: string): void {
    this.#loading?.frame.remove();
    this.#loading = undefined;
    if (mode === 'play' && game.settings === this.#settings) return this.#tell(this.#shown, { load: game });
    const src = `${PLAYER}/preview/${mode}`;
    const frame = Object.assign(document.createElement('iframe'), {
      src,
      title,
      className: mode,
      allow: 'autoplay',
      inert: true,
    });
    // The renderer measures SVG in a frame of its own, which needs an origin.
    frame.sandbox.add('allow-scripts', 'allow-same-origin');
    this.#loading = { frame, game, isRecorder: mode === 'record' };
    this.box.append(frame);
  }

  press(button: 'go' | 'stop'): void {
    this.#isGoing = button === 'go';
    this.#tell(this.#shown, button);
    if (this.#isGoing) this.#shown?.focus();
  }

  remove(): void {
    this.#loading?.frame.remove();
    this.#shown?.remove();
    this.#loading = this.#shown = this.#settings = undefined;
  }

  #tell(frame: HTMLIFrameElement | undefined, message: ToPlayer): void {
    frame?.contentWindow!.postMessage(message, PLAYER);
  }

  #hear({ source, data }: MessageEvent<FromPlayer>): void {
    const loading = source === this.#loading?.frame.contentWindow ? this.#loading : undefined;
    if (!loading && (this.#loading || source !== this.#shown?.contentWindow)) return;
    if (data === 'waiting') return loading && this.#tell(loading.frame, { load: loading.game });
    this.#loading = undefined;
    if ('recorded' in data) {
      this.#isGoing = false;
      this.listener.onRecorded(data.recorded);
    } else if ('failed' in data) {
      loading?.frame.remove();
      this.listener.onFailed(data.failed, loading?.isRecorder ?? this.#settings === undefined);
      if (!loading && this.#isGoing) this.#tell(this.#shown, 'go');
    } else {
      if (loading) this.#show(loading, data.size);
      if (this.#isGoing || loading?.isRecorder) this.#tell(this.#shown, 'go');
      this.listener.onShown();
    }
  }

  #show({ frame, game, isRecorder }: Loading, [width, height]: [number, number]): void {
    const hadFocus = document.activeElement === this.#shown;
    this.#shown?.remove();
    this.#shown = Object.assign(frame, { inert: false });
    this.#settings = isRecorder ? undefined : game.settings;
    this.box.style.setProperty('--width', String(width));
    this.box.style.setProperty('--height', String(height));
    if (hadFocus || isRecorder) frame.focus();
  }
}
