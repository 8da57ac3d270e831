import type { InputEvent, PlayStep } from '../recipe.ts';
import type { RunResult } from '../result.ts';
import type { Checks } from './checks.ts';
import { Reactions } from './reactions.ts';
import { Reader } from './reader.ts';
import type { Scene } from './scene.ts';
import { Setup } from './setup.ts';

/** The part of one play step that looks at the game: its setup, reactions, checks and `until`. */
export class Director {
  /** No more frames are to be played. */
  isOver = false;
  private readonly reader: Reader;
  private readonly reactions?: Reactions;
  private readonly until?: () => boolean;
  private readonly kept: [name: string, read: () => unknown][];
  private setup?: Setup;
  private reached = false;
  private outcome: RunResult['until'];

  constructor(
    private readonly step: PlayStep,
    scene: Scene,
    private readonly checks: Checks,
  ) {
    const reader = (this.reader = new Reader(scene));
    if (!step.greenFlag) this.stage();
    this.reactions = step.reactions && new Reactions(step.reactions, reader);
    this.until = step.until && reader.condition(step.until);
    this.kept = (step.remember ?? []).map(([name, value]) => [name, reader.closure(value)]);
    checks.add(step.checks ?? [], reader);
    this.isOver = !checks.look(0);
  }

  eventsAt(frame: number): InputEvent[] {
    return this.reactions?.eventsAt(frame, this.step.greenFlag && frame === 0) ?? [];
  }

  afterFrame(frames: number): void {
    this.setup?.afterFrame(frames);
    // The flag's scripts reset the game in their first frame, so a setup waits for that.
    if (frames === 1 && this.step.greenFlag) {
      this.stage();
      this.reader.scene.befores.markStarted();
    }
    this.reached = this.until?.() ?? false;
    this.isOver = !this.checks.look(frames) || this.reached;
  }

  /** Ends the step, and gives the last of its input. Of what was still to come, only releases land if it ended early. */
  end(frames: number, toCome: InputEvent[]): InputEvent[] {
    const { step, reactions, reader } = this;
    this.checks.endStep();
    for (const [name, read] of this.kept) reader.scene.remembered.set(name, read());
    this.outcome = step.until && { reached: this.reached, parts: reader.parts(step.until) };
    const released = reactions?.releases(frames) ?? [];
    if (frames === step.frames) return [...toCome.filter(({ frame }) => frame <= frames), ...released];
    const releases = toCome.filter((event) => 'isDown' in event && event.isDown === false);
    const { isDown, ...place } = reader.scene.mouse();
    const button = isDown && releases.find((event) => 'x' in event);
    // A sprite that is being dragged stays where it has got to.
    const here = !step.rawInput && place;
    const due = releases.filter((event) => 'key' in event || event === button);
    return [...due.map((event) => (event === button ? { ...event, ...here } : event)), ...released];
  }

  report(): Pick<RunResult, 'staged' | 'until' | 'notes'> {
    const { setup, outcome, reactions } = this;
    return {
      ...(setup && { staged: setup.staged }),
      ...(outcome && { until: outcome }),
      notes: [...(setup?.notes ?? []), ...(reactions?.notes() ?? [])],
    };
  }

  private stage(): void {
    const { step, reader } = this;
    const settings = step.setup;
    if (!settings) return;
    const places = settings.flatMap((setting) => ('place' in setting ? setting.place : []));
    this.setup = reader.scene.befores.across(places, () => new Setup(settings, reader));
  }
}
