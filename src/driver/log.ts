import type { VmRuntime, VmSound, VmTarget } from './machine.ts';
import type { Note, SoundPlayed } from './result.ts';
import { nameOf } from './state.ts';

const MOST_SAYINGS = 1000;
const LONGEST_SAYING = 10_000;

/** How often something happened, and when first. */
class Tally {
  times = 0;
  firstFrame = 0;

  add(frame: number): void {
    if (this.times++ === 0) this.firstFrame = frame;
  }
}

/** What happened during one play step. Its size does not grow with the number of frames. */
export class StepLog {
  /** The frame being played, and afterwards the number played. */
  frame = 0;
  readonly said: string[] = [];
  readonly outOfPasses = new Tally();
  readonly unaskedAnswers = new Tally();
  readonly pressesOffStage = new Tally();
  readonly hiddenSliders = new Tally();
  private readonly played = new Map<VmSound, SoundPlayed>();
  private readonly refusedClones = new Map<string, Tally>();
  private cloneLimit?: number;
  private sayings = 0;
  private shortened = 0;

  say(text: string): void {
    if (++this.sayings > MOST_SAYINGS) return;
    if (text.length > LONGEST_SAYING) this.shortened++;
    this.said.push(text.slice(0, LONGEST_SAYING));
  }

  play(target: VmTarget, sound: VmSound): void {
    const played = this.played.get(sound);
    if (played) played.times++;
    else this.played.set(sound, { target: nameOf(target), sound: sound.name, times: 1, firstFrame: this.frame });
  }

  refuseClone(target: VmTarget, { targets }: VmRuntime): void {
    this.cloneLimit ??= targets.filter(({ isOriginal }) => !isOriginal).length;
    const name = target.getName();
    if (!this.refusedClones.has(name)) this.refusedClones.set(name, new Tally());
    this.refusedClones.get(name)!.add(this.frame);
  }

  sounds(): SoundPlayed[] {
    return [...this.played.values()];
  }

  notes(ticks: number): Note[] {
    const { outOfPasses, unaskedAnswers, pressesOffStage, hiddenSliders, sayings, shortened } = this;
    const notes: Note[] = [];
    const note = (kind: Note['kind'], message: string) => notes.push({ kind, message });
    if (outOfPasses.times) {
      note(
        'out-of-passes',
        `${outOfPasses.times} of ${this.frame} frames, first frame ${outOfPasses.firstFrame}, used all ${ticks} passes ` +
          'while values were still changing. In an editor, such a loop runs as fast as the computer allows. ' +
          'Put a wait in it to make it run the same everywhere.',
      );
    }
    if (unaskedAnswers.times) {
      note(
        'unasked-answer',
        `No question was waiting for ${unaskedAnswers.times} of the answers, first at frame ` +
          `${unaskedAnswers.firstFrame}. An answer is not kept for a later question: give it a later frame.`,
      );
    }
    if (pressesOffStage.times) {
      note(
        'off-stage',
        `${pressesOffStage.times} of the mouse presses, first at frame ${pressesOffStage.firstFrame}, fell on or past ` +
          "the stage's edge and clicked nothing. x and y count from the middle of the stage, and y grows upwards.",
      );
    }
    if (hiddenSliders.times) {
      note(
        'hidden-slider',
        `${hiddenSliders.times} of the moves of sliders, first at frame ${hiddenSliders.firstFrame}, changed nothing, ` +
          'because the slider was hidden. Move it while it shows, or set its variable with setup.',
      );
    }
    if (this.refusedClones.size > 0) {
      const refusals = [...this.refusedClones].map(
        ([name, { times, firstFrame }]) => `${times} of ${JSON.stringify(name)}, first at frame ${firstFrame}`,
      );
      note(
        'clone-limit',
        `The limit of ${this.cloneLimit} clones was reached, so some were not made: ${refusals.join('; ')}. ` +
          'All sprites share the limit, and hidden clones count. Delete each clone when it is done.',
      );
    }
    if (sayings > MOST_SAYINGS) {
      note(
        'cut',
        `"said" holds the first ${MOST_SAYINGS} of ${sayings} things said. Continue the run in shorter pieces to see the rest.`,
      );
    }
    if (shortened) note('cut', `${shortened} of the texts in "said" were cut to ${LONGEST_SAYING} characters.`);
    return notes;
  }
}
