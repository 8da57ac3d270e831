import { GandiError } from '../../base/errors.ts';
import type { VmSound, VmTarget } from '../machine.ts';
import type { SceneRuntime } from './scene.ts';

const MOST_SAYINGS = 100_000;
const MOST_CHARACTERS = 10_000_000;

/** What has been said, sent and played since the run began. */
export class Happenings {
  /** By name in upper case, as the VM matches them. */
  private readonly messages = new Map<string, number>();
  private readonly sounds = new Map<VmSound, number>();
  /** Each different text once for each sprite, in order. */
  private readonly sayings: { speaker: unknown; text: string }[] = [];
  private readonly known = new Map<unknown, Set<string>>();
  private characters = 0;
  private overflowed = false;

  constructor(runtime: SceneRuntime) {
    const { messages } = this;
    for (const { variables } of runtime.targets) {
      for (const { type, name } of Object.values(variables)) {
        if (type === 'broadcast_msg') messages.set(String(name).toUpperCase(), 0);
      }
    }
    const startHats = runtime.startHats.bind(runtime);
    runtime.startHats = (opcode, fields, target) => {
      const message = fields?.BROADCAST_OPTION?.toUpperCase();
      if (message !== undefined && messages.has(message)) messages.set(message, messages.get(message)! + 1);
      return startHats(opcode, fields, target);
    };
    runtime.on('SAY', ({ sprite }: VmTarget, _kind: string, text: unknown) => this.say(sprite, String(text)));
  }

  play(sound: VmSound): void {
    this.sounds.set(sound, this.timesPlayed(sound) + 1);
  }

  timesPlayed = (sound: VmSound): number => this.sounds.get(sound) ?? 0;

  timesSent = (message: string): number => this.messages.get(message.toUpperCase()) ?? 0;

  /** A search for words in what was said. Asked the same again, it reads only what is new. */
  listener(): (words: string, speaker?: unknown) => boolean {
    let last = { words: '', speaker: undefined as unknown, read: 0, heard: false };
    return (words, speaker) => {
      if (words !== last.words || speaker !== last.speaker) last = { words, speaker, read: 0, heard: false };
      while (!last.heard && last.read < this.sayings.length) {
        const saying = this.sayings[last.read++]!;
        last.heard =
          (!speaker || speaker === saying.speaker) && saying.text.toLowerCase().includes(words.toLowerCase());
      }
      if (last.heard || !this.overflowed) return last.heard;
      throw new GandiError(
        'E_LIMIT',
        'This run has said more than said() can remember. Ask what a sprite is saying now, or play fewer frames.',
      );
    };
  }

  private say(speaker: unknown, text: string): void {
    if (text === '' || this.overflowed) return;
    let known = this.known.get(speaker);
    if (!known) this.known.set(speaker, (known = new Set()));
    if (known.has(text)) return;
    known.add(text);
    this.characters += text.length;
    this.overflowed = this.sayings.push({ speaker, text }) > MOST_SAYINGS || this.characters > MOST_CHARACTERS;
  }
}
