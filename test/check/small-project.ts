// A small project with nothing wrong, written out by hand so that a test can damage any part of it.
import { writeArchive } from '../../src/project/archive.ts';
import type { BlockJson, Project, ProjectJson, Target } from '../../src/project/model.ts';
import { readSb3 } from '../../src/project/sb3.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { findingsOf } from '../../src/workspace/findings.ts';
import { SQUARE, wav } from '../runner/projects.ts';

export const PICTURE = `${'a'.repeat(32)}.svg`;
export const SOUND = `${'b'.repeat(32)}.wav`;

export const block = (opcode: string, parent: string | null, rest: Partial<BlockJson> = {}): BlockJson => ({
  opcode,
  parent,
  next: null,
  inputs: {},
  fields: {},
  shadow: false,
  ...(parent === null ? { topLevel: true, x: 0, y: 0 } : { topLevel: false }),
  ...rest,
});

const jump = () => ({ tagName: 'mutation', children: [], proccode: 'jump', argumentids: '[]', warp: 'false' });

const stored = (name: string, md5ext: string) => ({
  name,
  md5ext,
  assetId: md5ext.slice(0, 32),
  dataFormat: md5ext.slice(33),
});

const target = (name: string): Target => ({
  isStage: name === 'Stage',
  name,
  variables: {},
  lists: {},
  broadcasts: {},
  blocks: {},
  comments: {},
  costumes: [stored('square', PICTURE)],
  sounds: [],
});

function smallProject() {
  const blocks = {
    flag: block('event_whenflagclicked', null, { next: 'set' }),
    set: block('data_setvariableto', 'flag', {
      next: 'if',
      inputs: { VALUE: [1, [10, '1']] },
      fields: { VARIABLE: ['score', 'scoreId'] },
    }),
    if: block('control_if', 'set', { next: 'clone', inputs: { CONDITION: [2, 'not'], SUBSTACK: [2, 'call'] } }),
    not: block('operator_not', 'if'),
    call: block('procedures_call', 'if', { mutation: jump() }),
    clone: block('control_create_clone_of', 'if', { inputs: { CLONE_OPTION: [1, 'menu'] } }),
    menu: block('control_create_clone_of_menu', 'clone', { shadow: true, fields: { CLONE_OPTION: ['_myself_'] } }),
    define: block('procedures_definition', null, { next: 'move', inputs: { custom_block: [1, 'label'] }, y: 400 }),
    label: block('procedures_prototype', 'define', {
      shadow: true,
      mutation: { ...jump(), argumentnames: '[]', argumentdefaults: '[]' },
    }),
    move: block('motion_changeyby', 'define', { inputs: { DY: [1, [4, '10']] } }),
  };
  const stage: Target = { ...target('Stage'), variables: { scoreId: ['score', 0] } };
  const cat: Target = { ...target('Cat'), blocks, sounds: [stored('beep', SOUND)], layerOrder: 1 };
  const json: ProjectJson = { targets: [stage, cat], monitors: [], extensions: [], meta: { semver: '3.0.0' } };
  const assets = new Map<string, () => Uint8Array>([
    [PICTURE, () => Buffer.from(SQUARE)],
    [SOUND, () => wav(1)],
  ]);
  return { json, assets, stage, cat, blocks };
}

export type Damage = (parts: ReturnType<typeof smallProject>) => unknown;

export function sb3With(damage: Damage): Uint8Array {
  const parts = smallProject();
  damage(parts);
  return writeArchive([['project.json', () => Buffer.from(JSON.stringify(parts.json))], ...parts.assets]);
}

export const snapshotWith = (damage: Damage): Snapshot =>
  Snapshot.ofProject(readSb3(sb3With(damage), 'game.sb3') as Project);

export const rulesOf = async (snapshot: Snapshot): Promise<string[]> =>
  (await findingsOf(snapshot)).map(({ rule }) => rule);
