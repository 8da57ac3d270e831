// Godot exits with 0 after almost any error, so what it wrote on stderr has to be read.
import type { Problem } from '../engine.ts';

export interface Logged {
  problem: Problem;
  /** `script`: a script did not parse or crashed. `game`: push_error, something is missing, or a node refused a call. `noise`: the rest. */
  kind: 'script' | 'game' | 'noise';
  /** The function in which it happened. */
  inside?: string;
}

/** A line from driver.gd, with what the engine logged between it and the next. */
export interface Told {
  kind: string;
  text: string;
  logged: Logged[];
}

const HEAD = /^(USER )?(SCRIPT ERROR|SHADER ERROR|ERROR|WARNING): (.*)/;
/** `At: file:4.` until Godot 3.3, and then `at: function (file:4)`. */
const PLACE = /^\s+(?:At: (.*):(\d+)\.?|at: (.*?) \((.*):(\d+)\).*)$/;
/** Our own scripts, in a hidden folder, are never the place of an error. */
const FRAME = /^\s+\[0\] (\S+) \((res:(?!\/\/addons\/\.gandi\/).*):(\d+)\)/;
/** Godot 3's server build makes up a picture that is not there, and misses only its time. */
const MISSING =
  /Failed (to )?load|Cannot (open|load) file '(?!user:)|Resource file not found|Can't (load|autoload)|Parse Error|Node not found|nonexistent|InputMap action|modified time for: res:|Cannot get class|Error calling|Error importing|class instance is gone/i;

/** The engine's source files for nodes, objects, values, scripts and physics. An error there means that a call did nothing. */
const OF_NODES =
  /(^|[\\/])(scene[\\/]|core[\\/](object|variant|array|dictionary|message_queue)|modules[\\/](gdscript|godot_physics|jolt_physics|bullet)|servers[\\/]physics)/;
/** All goes on as it should after these. A game may well look for a save that is not there. */
const HARMLESS = /already connected|Viewport Texture must be set|user:\/\//i;
/** Godot only warns of a node that it could not put into its scene. */
const MISPLACED = /has vanished/;

export const fileOf = (path: string): string => path.replace(/^res:\/\//, '');

function entryOf([, user, level, said]: RegExpExecArray, following: string[]): Logged {
  const place = following.map((line) => PLACE.exec(line)).find(Boolean);
  const frame = following.map((line) => FRAME.exec(line)).find(Boolean);
  const isOldForm = place?.[1] !== undefined;
  const [, named, rest] = (isOldForm && /^(.*?): (.*)/.exec(said!)) || [];
  const [inside, source = '', at] = isOldForm ? [named, place[1], place[2]] : (place?.slice(3) ?? []);
  const message = rest ?? said!;
  const [, path, line] = source.startsWith('res:')
    ? [undefined, source, at]
    : (frame?.slice(1) ?? /(res:\/\/[^:']+)(?::(\d+)|')/.exec(message) ?? []);
  const isPushed =
    Boolean(user) || inside === 'push_error' || (inside === 'call' && source.includes('gdscript_functions'));
  const hasFailed = (MISSING.test(message) || OF_NODES.test(source)) && !HARMLESS.test(message);
  const isOfGame = level === 'ERROR' ? isPushed || hasFailed : MISPLACED.test(message);
  const shaderLine = level === 'SHADER ERROR' && at ? { line: Number(at) } : {};
  return {
    problem: path ? { message, file: fileOf(path), line: Number(line) || undefined } : { message, ...shaderLine },
    kind: level!.includes(' ') ? 'script' : isOfGame ? 'game' : 'noise',
    inside,
  };
}

/** The first part, of kind `start`, holds what came before the driver's first line. */
export function readLog(stderr: string): Told[] {
  const parts: Told[] = [{ kind: 'start', text: '', logged: [] }];
  const lines = stderr.split('\n');
  for (const [at, line] of lines.entries()) {
    const [, kind, text] = /^@gandi (\w+) ?(.*)/.exec(line) ?? [];
    if (kind) parts.push({ kind, text: text!, logged: [] });
    const head = HEAD.exec(line);
    if (!head) continue;
    const next = lines.slice(at + 1, at + 5);
    const end = next.findIndex((other) => HEAD.test(other));
    parts.at(-1)!.logged.push(entryOf(head, end < 0 ? next : next.slice(0, end)));
  }
  return parts;
}

export const problemsIn = (parts: Told[], ...kinds: Logged['kind'][]): Problem[] =>
  parts.flatMap(({ logged }) => logged.filter(({ kind }) => kinds.includes(kind)).map(({ problem }) => problem));

export const errorsIn = (parts: Told[]): Problem[] => problemsIn(parts, 'script', 'game');

/** Starting and stopping make noise about drivers, locales and leaks, which only the log keeps. */
export function warningsIn(parts: Told[]): Problem[] {
  const end = parts.findIndex(({ kind }) => kind === 'done' || kind === 'frames');
  return problemsIn(parts.slice(1, end < 0 ? undefined : end), 'noise');
}
