import type { Failed, FromPlayer, Game, Recording, ToPlayer } from './player/messages.ts';

const PLAYER = document.body.dataset.player!;

interface Listener {
  onShown(): void;
  onFailed(failed: Failed, wasRecorder: boolean): void;
  onRecorded(recording: Recording): void;
}

/** Holds the game's frame. The next one loads out of sight, and takes its place only if that works. */
export class Deck {
  #shown?: HTMLIFrameElement;
  #loading?: { frame: HTMLIFrameElement; game: Game; isRecorder: boolean };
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

  #tell(frame: HTMLIFrameElement | undefined, message: ToPlayer): void {
    frame?.contentWindow!.postMessage(message, PLAYER);
  }

  #hear({ source, data }: MessageEvent<FromPlayer>): void {
    const loading = source === this.#loading?.frame.contentWindow ? this.#loading : undefined;
    if (!loading && source !== this.#shown?.contentWindow) return;
    if (data === 'waiting') return loading && this.#tell(loading.frame, { load: loading.game });
    if (loading) this.#loading = undefined;
    if ('recorded' in data) {
      this.#isGoing = false;
      this.listener.onRecorded(data.recorded);
    } else if ('failed' in data) {
      loading?.frame.remove();
      this.listener.onFailed(data.failed, loading?.isRecorder ?? true);
    } else if (loading) this.#show(loading.frame, data.size, loading.isRecorder);
  }

  #show(frame: HTMLIFrameElement, [width, height]: [number, number], isRecorder: boolean): void {
    const hadFocus = document.activeElement === this.#shown;
    this.#shown?.remove();
    this.#shown = Object.assign(frame, { inert: false });
    this.box.style.setProperty('--width', String(width));
    this.box.style.setProperty('--height', String(height));
    if (hadFocus || isRecorder) frame.focus();
    if (this.#isGoing || isRecorder) this.#tell(frame, 'go');
    this.listener.onShown();
  }
}
