// Shows a game that plays in the sealed browser, a few frames at a time, and sends the person's input there.
import { domKey } from '../blocks/keys.ts';
import type { InputEvent } from '../driver/recipe.ts';
import { ask, type Output } from './api.ts';
import type { Listener } from './deck.ts';
import { InputQueue } from './player/input-queue.ts';
import type { Game } from './player/messages.ts';
import { MOST_SECONDS, newSeed } from './player/recordings.ts';

/** A slow game falls behind real time, and does not skip ahead. */
const LONGEST_PIECE_SECONDS = 0.25;

export class RemoteDeck {
  readonly #picture = Object.assign(document.createElement('img'), { tabIndex: 0, draggable: false });
  readonly #answer = Object.assign(document.createElement('input'), { hidden: true });
  #queue = new InputQueue();
  #size = [480, 360];
  #isRecorder = false;
  #isGoing = false;
  /** Each play has its own, and ends when another has begun. */
  #turn?: object;

  constructor(
    private readonly box: HTMLElement,
    private readonly listener: Listener,
  ) {
    const [picture, answer] = [this.#picture, this.#answer];
    picture.onkeydown = picture.onkeyup = (event) => {
      const key = domKey(event.key);
      if (!key || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#queue.add({ key, isDown: event.type === 'keydown' });
    };
    picture.onpointermove = (event) => this.#queue.add(this.#spotOf(event));
    picture.onpointerdown = picture.onpointerup = (event) => {
      picture.setPointerCapture(event.pointerId);
      this.#queue.add({ ...this.#spotOf(event), isDown: event.type === 'pointerdown' });
    };
    picture.onwheel = ({ deltaY }) => void (deltaY && this.#queue.add({ wheel: deltaY < 0 ? 'up' : 'down' }));
    answer.onkeydown = ({ key, isComposing }) => {
      if (key !== 'Enter' || isComposing) return;
      this.#queue.add({ answer: answer.value });
      answer.value = '';
      picture.focus();
    };
  }

  load(_: Game, mode: 'play' | 'record', title: string): void {
    this.#picture.alt = this.#answer.ariaLabel = title;
    this.#isRecorder = mode === 'record';
    this.#isGoing ||= this.#isRecorder;
    this.#start();
  }

  press(button: 'go' | 'stop'): void {
    this.#isGoing = button === 'go';
    if (this.#isGoing) this.#start();
  }

  remove(): void {
    this.#turn = undefined;
    this.#picture.remove();
    this.#answer.remove();
  }

  #spotOf({ offsetX, offsetY }: PointerEvent) {
    const { clientWidth, clientHeight } = this.#picture;
    const along = (share: number, size: number) => Math.round((Math.max(0, Math.min(1, share)) - 0.5) * size);
    return { x: along(offsetX / clientWidth, this.#size[0]!), y: along(1 - offsetY / clientHeight, this.#size[1]!) };
  }

  #start(): void {
    const [turn, isRecorder] = [(this.#turn = {}), this.#isRecorder];
    this.#play(turn, isRecorder).catch(
      ({ message }: Error) => this.#turn === turn && this.listener.onFailed({ message }, isRecorder),
    );
  }

  async #play(turn: object, isRecorder: boolean): Promise<void> {
    const [seed, pieces, all] = [newSeed(), [] as { frames: number; input: InputEvent[] }[], [] as InputEvent[]];
    let shown = await ask('remoteFrame', { revision: '', seed, pieces });
    if (this.#turn !== turn) return;
    this.#show(shown);
    this.listener.onShown();
    if (!this.#isGoing) return;
    this.#picture.focus();
    const [queue, { revision }, { frameRate }] = [(this.#queue = new InputQueue()), shown, shown.result];
    let [played, last] = [0, performance.now()];
    do {
      await new Promise((wake) => setTimeout(wake, last + 1000 / frameRate - performance.now()));
      const seconds = Math.min((performance.now() - last) / 1000, LONGEST_PIECE_SECONDS);
      const frames = Math.max(1, Math.round(seconds * frameRate));
      last = performance.now();
      const input = Array.from({ length: frames }, (_, frame) => queue.take().map((it) => ({ frame, ...it }))).flat();
      all.push(...input.map((event) => ({ ...event, frame: played + event.frame })));
      played += frames;
      pieces.push({ frames, input });
      shown = await ask('remoteFrame', { revision, seed, pieces });
      if (this.#turn !== turn) return;
      this.#show(shown);
    } while (this.#isGoing && played < MOST_SECONDS * frameRate);
    this.#isGoing = false;
    if (isRecorder) this.listener.onRecorded({ play: { seed, frames: played, input: all }, seen: shown.result });
  }

  #show({ picture, result }: Output<'remoteFrame'>): void {
    const [{ box }, answer] = [this, this.#answer];
    this.#picture.src = picture;
    this.#size = result.stageSize;
    box.style.setProperty('--width', String(this.#size[0]));
    box.style.setProperty('--height', String(this.#size[1]));
    if (!this.#picture.isConnected) box.append(this.#picture, answer);
    const isNewQuestion = answer.hidden && result.question;
    Object.assign(answer, { hidden: !result.question, placeholder: result.question?.text ?? '' });
    if (isNewQuestion) answer.focus();
  }
}
