// What a Godot project's files say about it. No program is started.
import { createHash } from 'node:crypto';
import { GandiError } from '../../base/errors.ts';
import { lazy } from '../../base/lazy.ts';
import { suggest } from '../../base/nearest.ts';
import { stampsUnder } from '../copy.ts';
import type { GameProject } from '../engine.ts';
import { textOf } from '../files.ts';

export const isScenarioFile = (path: string): boolean => /^tests\/.*\.ya?ml$/i.test(path);

export const isScene = (path: string): boolean => /\.(t?scn|escn)$/.test(path);

/** Whether a file is a part of the game, and no addon or test. */
export const isOfGame = (path: string): boolean => !/(^|\/)(addons|tests?|script_templates)\//i.test(path);

export class GodotProject {
  readonly root: string;

  constructor(readonly detected: GameProject) {
    this.root = detected.projectRoot;
  }

  /** Each file with its stamp. Scenarios are no part of the game. */
  readonly files = lazy(() => new Map([...stampsUnder(this.root)].filter(([path]) => !isScenarioFile(path))));

  readonly revision = lazy(() =>
    createHash('sha1')
      .update(JSON.stringify([...this.files()]))
      .digest('hex'),
  );

  /** The text of each GDScript file. */
  readonly scripts = lazy(
    () => new Map([...this.files().keys()].flatMap((path) => (path.endsWith('.gd') ? [[path, this.text(path)]] : []))),
  );

  /** By `section/key`. A value is its first line, without quotes. */
  readonly settings = lazy(() => {
    const settings = new Map<string, string>();
    let section = '';
    for (const line of `${this.text('project.godot')}\n${this.text('override.cfg')}`.split(/\r?\n/)) {
      section = /^\[(\w+)\]\s*$/.exec(line)?.[1] ?? section;
      const [, , key, , value] = /^("?)([^"=;]+?)\1\s*=\s*("?)(.*?)\3\s*$/.exec(line) ?? [];
      if (key) settings.set(`${section}/${key}`, value!);
    }
    return settings;
  });

  text = (path: string): string => textOf(this.root, path);

  get scenes(): string[] {
    return [...this.files().keys()].filter(isScene);
  }

  /** Whether every scene and script is text that can be searched here. */
  get isAllText(): boolean {
    return ![...this.files().keys()].some((path) => /\.(scn|cs|gdextension)$/.test(path));
  }

  get mainScene(): string | undefined {
    const named = this.settings().get('application/run/main_scene');
    return named ? this.pathOf(named) : undefined;
  }

  /** Each with its file. */
  get autoloads(): Map<string, string> {
    return new Map(this.section('autoload').map(([name, path]) => [name, this.pathOf(path.replace(/^\*/, ''))]));
  }

  /** Those of the input map. */
  get actions(): string[] {
    return this.section('input').map(([name]) => name);
  }

  get size(): [width: number, height: number] {
    const side = (name: string) => Number(this.settings().get(`display/window/size/viewport_${name}`));
    return [side('width') || 1152, side('height') || 648];
  }

  /** A frame is one tick of physics. */
  get frameRate(): number {
    return Number(this.settings().get('physics/common/physics_ticks_per_second')) || 60;
  }

  /** What the pattern's first group matches in any script. */
  inScripts(pattern: RegExp, isWanted: (path: string) => boolean = () => true): string[] {
    const texts = [...this.scripts()].flatMap(([path, text]) => (isWanted(path) ? text : []));
    return [...new Set(texts.flatMap((text) => [...text.matchAll(pattern)].map(([, name]) => name!)))];
  }

  /** The file of the scene that a user names, or else of the main one. */
  sceneNamed(given?: string): string {
    const path = given === undefined ? this.mainScene : this.pathOf(given.replaceAll('\\', '/').replace(/^\.\//, ''));
    if (path === undefined)
      throw new GandiError('E_NOT_FOUND', `The project has no main scene. Give a scene. ${suggest('', this.scenes)}`);
    const found = [path, `${path}.tscn`].find((it) => this.scenes.includes(it));
    if (found) return found;
    const what = given === undefined ? 'main scene' : 'scene';
    throw new GandiError('E_NOT_FOUND', `There is no ${what} ${JSON.stringify(path)}. ${suggest(path, this.scenes)}`);
  }

  section(name: string): [string, string][] {
    const own = [...this.settings()].filter(([key]) => key.startsWith(`${name}/`));
    return own.map(([key, value]) => [key.slice(name.length + 1), value]);
  }

  /** From `res://` or `uid://`. A scene has its uid in its first line, and a script in a file beside it. */
  private pathOf(reference: string): string {
    if (!reference.startsWith('uid://')) return reference.replace(/^res:\/\//, '');
    const holds = (path: string) => /uid:\/\/\w+/.exec(this.text(path).split('\n', 1)[0]!)?.[0] === reference;
    const holder = [...this.files().keys()].find((path) => /\.(tscn|uid)$/.test(path) && holds(path));
    return holder?.replace(/\.uid$/, '') ?? reference;
  }
}
