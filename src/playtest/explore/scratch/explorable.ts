import type { Recipe } from '../../../driver/recipe.ts';
import { CoverageRecorder } from '../../../vm/coverage.ts';
import type { Archive } from '../archive.ts';
import type { Attempt, Explorable } from '../explorable.ts';
import type { Luck } from '../luck.ts';
import type { ScratchGame } from './game.ts';
import type { Rules, Test } from './job.ts';
import { Lookout } from './lookout.ts';
import { play } from './moves.ts';
import { Atlas, Scene } from './scene.ts';
import { idling, newStyle, type Style } from './style.ts';

/** A Scratch project, as a search sees it. */
export class ScratchExplorable implements Explorable<Style> {
  idling = idling;
  private readonly atlas = new Atlas();
  /** The conditions that have come out only one way so far. */
  private openTests: Test[] = [];

  constructor(
    private readonly start: (recipe: Recipe) => Promise<ScratchGame>,
    private readonly rules: Rules,
  ) {}

  open(seed: number): Promise<ScratchGame> {
    const { as, ticks, username, stubs } = this.rules;
    return this.start({ as, seed, ticks, username, stubs, steps: [] });
  }

  newStyle(luck: Luck): Style {
    const { openTests, rules } = this;
    return newStyle(rules.clues, openTests.length > 0 && luck.chance(0.7) ? openTests : rules.clues.tests, luck);
  }

  async attempt(seed: number, archive: Archive<Style>, luck: Luck): Promise<Attempt<Style>> {
    const { clues } = this.rules;
    const game = await this.open(seed);
    const recorder = new CoverageRecorder(game.loaded.vm);
    const scene = new Scene(game.loaded, clues.steered, luck, this.atlas);
    const lookout = new Lookout(scene, clues, archive, new Set(this.openTests.flatMap(({ data }) => data)));
    return {
      game,
      seen: recorder.seen,
      play: (style, hands, noteProgress) => play({ clues, style, scene, hands, luck, noteProgress }),
      look: (route, frames) => lookout.look(route, frames),
      isIdle: () => scene.runtime.threads.length === 0,
      end: (findings, seen) => {
        if (findings.notes.length === 0 || recorder.notes().length > 0)
          findings.notes = [...game.loaded.notes, ...recorder.notes()];
        if (!seen) return;
        findings.coverage = recorder.coverage(seen);
        this.openTests = clues.tests.filter(({ target, blockId }) => {
          const saw = (sight: 'true' | 'false') =>
            seen[recorder.placeOf(scene.originals[target]!.sprite, blockId, sight)];
          return saw('true') !== saw('false');
        });
      },
    };
  }
}
