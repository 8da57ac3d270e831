import { GandiError } from '../base/errors.ts';
import { isRecord } from '../base/json-check.ts';
import { remembered } from '../base/lazy.ts';
import { joined, readArchive, writeArchive } from './archive.ts';
import { parseProjectJson } from './json.ts';
import type { Project, ProjectJson, Target } from './model.ts';
import { stretchesOf, type Stretch } from './scripts/stretches.ts';
import { misshapenPart } from './shape.ts';
import { aroundSprite, withStageFilled } from './sprite3.ts';

interface Gap {
  target: Target;
  key: string;
  isNull: boolean;
}

/** The parts that a project.json left out and reading filled in. Its file lacks them until it is written again. */
export const filledIn = new WeakMap<object, Gap[]>();

const COMMA = Buffer.from(',');

const withCommas = (parts: Buffer[]) => parts.flatMap((part) => (part.length ? [COMMA, part] : [])).slice(1);
const membersOf = (object: object) => Buffer.from(JSON.stringify(object).slice(1, -1));
const inBraces = (members: Buffer[], before = '') =>
  Buffer.concat([Buffer.from(`${before}{`), ...withCommas(members), Buffer.from('}')]);

const textOfStretch = remembered((stretch: Stretch) => membersOf(Object.fromEntries(stretch)));

/** What JSON.stringify gives, without writing out again the blocks that an edit has left alone. */
const textOf = remembered((target: Target) =>
  inBraces(
    Object.entries(target).map(([key, value]) =>
      key === 'blocks' && isRecord(value)
        ? inBraces(stretchesOf(target.blocks).map(textOfStretch), '"blocks":')
        : membersOf({ [key]: value }),
    ),
  ),
);

/** Takes the earlier object for each target that is as it was, so what is known of it stays known. */
function shareTargets(targets: Target[], earlier: Project): void {
  const byName = new Map(earlier.json.targets.map((target) => [target.name, target]));
  for (const [at, target] of targets.entries()) {
    const known = byName.get(target.name);
    if (known && textOf(known).equals(Buffer.from(JSON.stringify(target)))) targets[at] = known;
    byName.delete(target.name);
  }
}

/** Reads an .sb3 or a sprite file. A Scratch 2 archive gives `'sb2'`: only the VM can convert one. */
export function readSb3(bytes: Uint8Array, label: string, earlier?: Project): Project | 'sb2' {
  const assets = readArchive(bytes, label, earlier?.assets);
  const bad = (cause: string) =>
    new GandiError(
      'E_BAD_PROJECT',
      `${label} ${cause}. Open it in the editor that made it and save it as a Scratch 3 .sb3.`,
    );
  const isSprite = !assets.has('project.json') && assets.has('sprite.json');
  const file = isSprite ? 'sprite.json' : 'project.json';
  const text = assets.get(file)?.();
  if (!text) throw bad('holds no project.json');
  assets.delete(file);
  let parsed: unknown;
  try {
    parsed = parseProjectJson(new TextDecoder().decode(text));
  } catch (cause) {
    throw bad(`has a ${file} that is not JSON (${(cause as Error).message})`);
  }
  if (!isRecord(parsed)) throw bad(`has a ${file} that is not an object`);
  if ('objName' in parsed && isSprite) throw bad('is a Scratch 2 sprite');
  if ('objName' in parsed) return 'sb2';
  const json = isSprite ? aroundSprite(parsed) : parsed;
  const { targets } = json;
  if (!Array.isArray(targets))
    throw bad(
      `has no "targets" in its project.json, only ${Object.keys(json).slice(0, 5).join(', ') || 'an empty object'}`,
    );
  const part = misshapenPart(json);
  if (part) throw bad(`has a ${file} in which ${JSON.stringify(part.join('/'))} is missing or of the wrong kind`);
  if (earlier) shareTargets(targets as Target[], earlier);
  const gaps: Gap[] = [];
  for (const target of targets as Target[]) {
    for (const key of ['variables', 'lists', 'broadcasts', 'blocks', 'comments', 'costumes', 'sounds']) {
      if (target[key] != null) continue;
      gaps.push({ target, key, isNull: target[key] === null });
      target[key] = key === 'costumes' || key === 'sounds' ? [] : {};
    }
  }
  filledIn.set(json, gaps);
  if (!targets.some((target: Target) => target.isStage)) throw bad('has no stage');
  json.monitors ??= [];
  json.extensions ??= [];
  const project = { json: json as ProjectJson, assets };
  return isSprite ? withStageFilled(project) : project;
}

/** Only the targets that have changed are written out and compressed again. */
export function writeSb3({ json: { targets, ...rest }, assets }: Project): Uint8Array {
  const between = withCommas(targets.map(textOf));
  const text = joined([Buffer.from('{"targets":['), ...between, Buffer.from(`],${JSON.stringify(rest).slice(1)}`)]);
  return writeArchive([['project.json', text], ...assets]);
}
