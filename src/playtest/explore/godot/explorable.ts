import type { Expression } from '../../../driver/conditions/expression.ts';
import type { GodotGame } from '../../godot/game.ts';
import type { GodotHost } from '../../godot/host.ts';
import { wantsOf, type Wants } from '../../godot/wants.ts';
import { roughValue, type Archive, type Route } from '../archive.ts';
import type { Attempt, Explorable } from '../explorable.ts';
import type { Luck } from '../luck.ts';
import { cluesOf, newStyle, play, type Clues, type Style } from './moves.ts';

const SETTLED = 6;

/** A Godot project, as a search sees it. */
export class GodotExplorable implements Explorable<Style> {
  /** Each that was the current one. */
  readonly scenes = new Set<string>();
  /** Whether a game's scene, values or looks ever changed. */
  hasChanged = false;
  private readonly clues: Clues;
  private readonly wants: Wants;

  constructor(
    private readonly host: GodotHost,
    private readonly start: { scene?: string; signal?: AbortSignal },
    aims: Expression[],
  ) {
    this.clues = cluesOf(host.copy.project);
    this.wants = wantsOf(aims);
  }

  open(seed: number, surveys = false): Promise<GodotGame> {
    return this.host.player.open({ ...this.start, seed, wants: this.wants, surveys });
  }

  newStyle = (luck: Luck): Style => newStyle(this.clues, luck);

  idling = (style: Style): Style => ({ ...style, likings: { wait: 1 } });

  async attempt(seed: number, archive: Archive<Style>, luck: Luck): Promise<Attempt<Style>> {
    const game = await this.open(seed, true);
    const last = new Map<string, unknown>();
    let settled: string | undefined;
    const first = game.survey!;
    const look = (route: Route<Style>, frames: number) => {
      const { scene, controls, values, places, looks } = game.survey!;
      const states = [
        ['look', 'scene', scene],
        ['look', 'controls', controls.map(({ name }) => name).join()],
        ...Object.entries(values).map(([name, value]) => ['data', name, roughValue(value)] as const),
        ...Object.entries(places).map(([name, place]) => ['place', name, `${scene} ${place}`] as const),
      ] as const;
      this.scenes.add(scene);
      // The first frames lay the scene out, whether or not the game works.
      if (frames >= SETTLED)
        this.hasChanged ||= JSON.stringify([looks, values]) !== (settled ??= JSON.stringify([looks, values]));
      this.hasChanged ||= scene !== first.scene;
      let isNew = false;
      for (const [kind, name, value] of states) {
        const key = `${kind} ${name}`;
        if (last.get(key) === value) continue;
        last.set(key, value);
        if (archive.shelf(kind, key).note(value, route, frames)) isNew = true;
      }
      return isNew;
    };
    return {
      game,
      seen: game.seen,
      play: (style, hands) => play({ game, clues: this.clues, style, hands, luck }),
      look,
      isIdle: () => false,
      end: () => this.host.addReached(game.seen, game.survey!.scenes),
    };
  }
}
