import type { Expression, Part } from './expression.ts';
import type { Reader } from './reader.ts';
import { Sight } from './sight.ts';

/** A number is after that many frames of the step. `always`, `never` and `eventually` look after each frame. */
export type When = 'end' | 'always' | 'never' | 'eventually' | number;

/** One that fails ends its step at that frame. */
export interface Check {
  when: When;
  condition: Expression;
  /** It goes on looking through all later steps. */
  lasting?: boolean;
  /** If it fails, no later step is played. */
  fatal?: boolean;
}

export interface Verdict {
  /** `unreached` is a check whose moment never came. `open` is one cut short by the failure of another. */
  outcome: 'passed' | 'failed' | 'unreached' | 'open';
  /** Frames played since the run began, when it was decided. */
  frame: number;
  parts: Part[];
  /** An `always` or `never` check is `unreached` because it compared nothing in every frame. */
  sawNothing?: true;
  /** It passed, but the clones that it asks about were never there. */
  sawNoClone?: true;
  /** It would have ended otherwise if `before(…)` were read after the flag's resets. */
  restsOnSaved?: true;
}

interface Watch {
  check: Check;
  reader: Reader;
  holds: () => boolean;
  hasLooked: boolean;
  sight: Sight;
  verdict?: Verdict;
}

function isTrue({ sight, holds }: Watch): boolean {
  sight.look();
  return holds();
}

const verdictOf = ({ check, reader, holds, hasLooked, sight }: Watch, outcome: Verdict['outcome']): Verdict => ({
  outcome,
  frame: reader.scene.frame(),
  parts: outcome === 'open' ? [] : reader.parts(check.condition),
  ...(outcome === 'unreached' && hasLooked && { sawNothing: true }),
  ...(outcome === 'passed' && !sight.sawClone && { sawNoClone: true }),
  ...(outcome !== 'open' && reader.scene.befores.restsOnSaved(holds) && { restsOnSaved: true }),
});

/** What a check comes to if it gets no further frame. */
function lastWord(watch: Watch): Verdict['outcome'] {
  const { when } = watch.check;
  if (when === 'end') return isTrue(watch) ? 'passed' : 'failed';
  if (typeof when === 'number' || !watch.hasLooked) return 'unreached';
  if (when === 'eventually') return 'failed';
  return watch.sight.sawValue ? 'passed' : 'unreached';
}

/** Every check of one run. */
export class Checks {
  /** A fatal check has failed. */
  halted = false;
  private readonly all: Watch[] = [];
  private open: Watch[] = [];

  add(checks: Check[], reader: Reader): void {
    for (const check of checks) {
      const [holds, sight] = [reader.condition(check.condition), new Sight(check.condition, reader)];
      const watch = { check, reader, holds, hasLooked: false, sight };
      this.all.push(watch);
      this.open.push(watch);
    }
  }

  /** Looks after `frames` frames of a step. False if a check has just failed. */
  look(frames: number): boolean {
    let passing = true;
    for (const watch of this.open) {
      const { when } = watch.check;
      if (watch.verdict || when === 'end' || (typeof when === 'number' ? when !== frames : frames === 0)) continue;
      watch.hasLooked = true;
      const isMet = isTrue(watch) !== (when === 'never');
      if (when === 'eventually' ? !isMet : isMet && typeof when !== 'number') continue;
      this.decide(watch, isMet ? 'passed' : 'failed');
      passing &&= isMet;
    }
    return passing;
  }

  endStep(): void {
    const ending = this.halted ? [] : this.open.filter(({ check, verdict }) => !verdict && !check.lasting);
    for (const watch of ending) this.decide(watch, lastWord(watch));
    this.open = this.open.filter(({ verdict }) => !verdict);
  }

  /** In the order in which the checks were given, as things stand. */
  verdicts(): Verdict[] {
    return this.all.map((watch) => watch.verdict ?? verdictOf(watch, this.halted ? 'open' : lastWord(watch)));
  }

  private decide(watch: Watch, outcome: Verdict['outcome']): void {
    watch.verdict = verdictOf(watch, outcome);
    if (outcome !== 'passed' && watch.check.fatal) this.halted = true;
  }
}
