import type { VmSound, VmSprite, VmTarget } from './machine.ts';
import type { World } from './world.ts';

/** The pitch effect counts tenths of a semitone. */
const OCTAVE = 120;

const ignore = () => {};

/** Stands in for a sprite's audio: a sound lasts its length at the pitch that it starts with, in silence. */
export class SilentSoundBank {
  /** The plays that a script waits on. A sprite and its clones share one player for each sound. */
  private readonly awaited = new Map<VmSound, { target: VmTarget; finish: () => void }>();

  constructor(
    private readonly sprite: VmSprite,
    private readonly world: World,
    private readonly onPlay: (target: VmTarget, sound: VmSound) => void,
  ) {}

  playSound(target: VmTarget, soundId: unknown): PromiseLike<void> {
    const sound = this.find(soundId);
    this.awaited.get(sound)?.finish();
    this.onPlay(target, sound);
    // Only `play sound until done` calls `then`, so no other sound is ever unzipped for its length.
    return { then: (...handlers) => this.untilDone(target, sound).then(...handlers) };
  }

  stop(target: VmTarget, soundId: unknown): void {
    const play = this.awaited.get(this.find(soundId));
    if (play?.target === target) play.finish();
  }

  stopAllSounds(target?: VmTarget): void {
    for (const play of this.awaited.values()) if (!target || play.target === target) play.finish();
  }

  readonly setEffects = ignore;
  readonly dispose = ignore;

  private find(soundId: unknown): VmSound {
    return this.sprite.sounds.find((sound) => sound.soundId === soundId)!;
  }

  private untilDone(target: VmTarget, sound: VmSound): Promise<void> {
    const seconds = sound.sampleCount / sound.rate / 2 ** ((target.soundEffects?.pitch ?? 0) / OCTAVE);
    return new Promise((resolve) => {
      const finish = () => {
        this.world.cancel(timer);
        if (this.awaited.get(sound)?.finish === finish) this.awaited.delete(sound);
        resolve();
      };
      const timer = this.world.after(seconds * 1000, finish);
      this.awaited.set(sound, { target, finish });
    });
  }
}
