import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { nearest } from '../../base/nearest.ts';
import { Befores } from '../../driver/conditions/befores.ts';
import type { Copy } from '../../driver/conditions/copies.ts';
import { Reader } from '../../driver/conditions/reader.ts';
import type { Scene } from '../../driver/conditions/scene.ts';
import type { Setting } from '../../driver/conditions/setup.ts';
import type { InputEvent } from '../../driver/recipe.ts';
import type { GameError, Note } from '../../driver/result.ts';
import type { PlayedCopy } from '../../engines/godot/play/copy.ts';
import type { Limits, Link } from '../../engines/godot/play/link.ts';
import { DRIVER_FOLDER, OWN_FOLDER } from '../../engines/godot/session.ts';
import type { Picture } from '../../stage/encode.ts';
import { wallClock, type Fault, type Game } from '../game.ts';
import { sentEvents } from './devices.ts';
import { pathOf } from './dialect.ts';
import { copyOf, type Wants } from './wants.ts';

export interface NodeState {
  /** From the current scene, or else from the tree's root. */
  path: string;
  name: string;
  type: string;
  depth: number;
  script?: string;
  position?: number[];
  visible?: false;
  text?: string;
  /** The middle of a button that shows, in the viewport's pixels. */
  clickAt?: [number, number];
  groups?: string[];
  variables?: Record<string, unknown>;
}

export interface Tree {
  scene: string;
  paused: boolean;
  /** `nodes` may leave out the deepest. */
  total: number;
  nodes: NodeState[];
}

/** What a search goes by. */
export interface Survey {
  scene: string;
  controls: { name: string; at: [number, number]; takesText: boolean }[];
  values: Record<string, unknown>;
  places: Record<string, string>;
  /** A digest of where the nodes are and what they show. */
  looks: number;
  scenes: string[];
}

interface Stepped {
  frames: number;
  hasQuit: boolean;
  usec: number[];
  reached: number[];
  reading: object;
  survey?: Survey;
}

const MOST_NODES = 2000;
const FRAMES_PER_SURVEY = 6;
const [ERRORS, QUIT] = ['["errors"]', '["quit"]'];

/** A game in a Godot process, paused between two frames. */
export class GodotGame implements Game {
  frames = 0;
  hasQuit = false;
  /** A script or a node did not work. */
  readonly errors: GameError[] = [];
  /** The rest of what the engine complained of. */
  readonly warnings: GameError[] = [];
  readonly frameMs: number[] = [];
  /** By the number of a statement. */
  readonly seen: Uint8Array;
  survey?: Survey;
  readonly scene: Scene;
  private readonly wants: Wants;
  private readonly neverFound: Set<string>;
  private readings: Copy[] = [];
  private queued: InputEvent[] = [];
  private mouse = { x: 0, y: 0, isDown: false };

  constructor(
    private readonly link: Link,
    private readonly copy: PlayedCopy,
    wants: Wants,
    private readonly limits: Limits & { surveys?: boolean },
  ) {
    this.seen = new Uint8Array(copy.statements.length);
    this.wants = Object.fromEntries(Object.entries(wants).filter(([key]) => key !== ERRORS && key !== QUIT));
    this.neverFound = new Set(Object.keys(wants).filter((key) => key.startsWith('["node"')));
    this.scene = {
      remote: { reading: () => this.readings[0]!, takeSetting: () => void this.readings.shift() },
      befores: new Befores(),
      remembered: new Map(),
      frameRate: copy.project.frameRate,
      frame: () => this.frames,
      mouse: () => this.mouse,
    } satisfies Omit<Scene, 'runtime' | 'happenings'> as unknown as Scene;
  }

  async step(goesOn: (frame: number) => boolean, until = Infinity): Promise<Fault | undefined> {
    while (goesOn(this.frames) && !this.errors[0] && !this.hasQuit && wallClock() < until) await this.advance(1);
    const [{ message, file, line } = {} as Partial<GameError>] = this.errors;
    return message === undefined ? undefined : { cause: message, isHalt: true, file, line };
  }

  /** Plays frames with no look between them, which saves a message for each. With 0, it only looks. */
  async advance(frames: number): Promise<void> {
    const { wants, limits } = this;
    const input = frames > 0 ? this.queued.splice(0).flatMap(sentEvents) : [];
    const surveys = limits.surveys && (this.frames + frames) % FRAMES_PER_SURVEY === 0;
    const stepped = await this.link.ask<Stepped>({ kind: 'step', frames, input, wants, surveys }, limits);
    [this.frames, this.hasQuit] = [stepped.frames, stepped.hasQuit];
    this.survey = stepped.survey ?? this.survey;
    for (const usec of stepped.usec) this.frameMs.push(usec / 1000);
    for (const statement of stepped.reached) this.seen[statement] = 1;
    this.readings = [this.readingOf(stepped.reading)];
  }

  input(event: InputEvent): void {
    this.queued.push(event);
    if ('x' in event) this.mouse = { x: event.x, y: event.y, isDown: event.isDown ?? this.mouse.isDown };
  }

  read(): Reader {
    return new Reader(this.scene);
  }

  /** Only in a Godot that draws. */
  async picture(): Promise<Picture> {
    const file = join(this.copy.folder, OWN_FOLDER, 'picture.rgba');
    const size = await this.link.ask<Omit<Picture, 'data'>>({ kind: 'picture', file }, this.limits);
    const data = new Uint8Array(readFileSync(file));
    rmSync(file);
    return { ...size, data };
  }

  /** Makes the settings in Godot. Conditions see each once the setup has taken it. */
  async sendAhead(settings: Setting[]): Promise<void> {
    for (const { place, value } of settings.filter((setting) => 'place' in setting)) {
      const command = { kind: 'set', path: pathOf(place), value, wants: this.wants };
      const { refusal, reading } = await this.link.ask<{ refusal: string; reading: object }>(command, this.limits);
      if (refusal) throw new GandiError('E_INPUT', `The setup cannot set ${place.text}: ${refusal}`);
      this.readings.push(this.readingOf(reading));
    }
  }

  async tree(): Promise<Tree & Record<'printed' | 'scenes', string[]>> {
    const tree = await this.link.ask<Tree & { scenes: string[] }>({ kind: 'tree', most: MOST_NODES }, this.limits);
    this.takeEntries();
    return { ...tree, printed: this.link.printed.splice(0) };
  }

  /** A condition about a node that is not there may well pass. */
  missingNodes(tree?: Tree): Note[] {
    return [...this.neverFound].map((key) => {
      const path = (JSON.parse(key) as string[])[1]!;
      const paths = tree?.nodes.map((it) => it.path) ?? [];
      const guess = paths.find((it) => it.endsWith(`/${path}`)) ?? nearest(path, paths);
      const advice = guess && guess !== path ? ` Did you mean ${JSON.stringify(guess)}?` : '';
      return {
        kind: 'no-clone',
        message: `There was no node(${JSON.stringify(path)}) whenever a condition looked.${advice}`,
      };
    });
  }

  private readingOf(parts: object): Copy {
    this.takeEntries();
    const reading = copyOf({ type: 'game', parts }) as Copy;
    for (const key of this.neverFound) if (reading.get(key)) this.neverFound.delete(key);
    return reading.set(ERRORS, this.errors.length).set(QUIT, this.hasQuit);
  }

  private takeEntries(): void {
    for (const { problem, kind, frame } of this.link.entries.splice(0)) {
      if (problem.file === `${DRIVER_FOLDER}/reading.gd`)
        throw new GandiError('E_CONDITION', `Godot could not read or set a value: ${problem.message}`);
      // What goes wrong as a scene is made, or as input lands, has a line of ours as its place.
      const own = problem.file?.startsWith(DRIVER_FOLDER) ? { message: problem.message } : problem;
      const list = kind === 'noise' ? this.warnings : this.errors;
      const same = list.find(
        ({ message, file, line }) => message === own.message && file === own.file && line === own.line,
      );
      if (same) same.times++;
      else list.push({ ...own, frame, times: 1 });
    }
  }
}
