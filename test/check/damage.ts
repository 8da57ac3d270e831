// Ways to damage the small project, each with the error that it must give.
import { block, PICTURE, SOUND, type Damage } from './small-project.ts';

/** What the official editor then does. `survives` is what only Gandi, or only dragging a block, is known to suffer from. */
export type Effect = 'is refused' | 'loses blocks' | 'throws in play' | 'loses an asset' | 'freezes' | 'survives';

type Case = [name: string, rule: string, effect: Effect, damage: Damage];

const replaced =
  (id: 'set' | 'move', opcode: string, parts = {}): Damage =>
  ({ blocks }) =>
    Object.assign(blocks[id], { opcode, inputs: {}, fields: {}, ...parts });

const moveWithId =
  (id: string): Damage =>
  ({ cat, blocks }) => {
    cat.blocks[id] = blocks.move;
    delete cat.blocks.move;
    blocks.define.next = id;
  };

export const DAMAGE: Case[] = [
  ['no meta', 'invalid', 'is refused', ({ json }) => delete json.meta],
  ['a sprite ahead of the stage', 'invalid', 'is refused', ({ json }) => json.targets.reverse()],
  ['no sounds key', 'invalid', 'is refused', ({ cat }) => Reflect.deleteProperty(cat, 'sounds')],
  ['no costume', 'invalid', 'is refused', ({ cat }) => cat.costumes.pop()],
  ['the same costume twice', 'invalid', 'is refused', ({ cat }) => cat.costumes.push(cat.costumes[0]!)],
  ['a sprite on layer 0', 'invalid', 'is refused', ({ cat }) => (cat.layerOrder = 0)],
  ['a sound with no md5ext', 'invalid', 'is refused', ({ cat }) => delete cat.sounds[0]!.md5ext],
  ['a colour that is a word', 'invalid', 'is refused', ({ blocks }) => (blocks.set.inputs!.VALUE = [1, [9, 'red']])],
  ['a very long comment', 'invalid', 'is refused', ({ cat }) => (cat.comments.long = { text: 'a'.repeat(8001) })],
  [
    'a monitor with no name',
    'invalid',
    'is refused',
    ({ json }) => json.monitors.push({ id: 'scoreId', opcode: 'data_variable' }),
  ],
  ['a cloud list', 'cloud-list', 'is refused', ({ stage }) => (stage.lists.top = ['top', [], true])],
  [
    'a menu with the opcode of no extension',
    'unknown-extension',
    'is refused',
    ({ blocks }) => (blocks.menu.opcode = 'broadcast_msg'),
  ],
  [
    "another editor's extension",
    'foreign-extension',
    'is refused',
    ({ json, blocks }) => {
      json.extensions.push('robot');
      blocks.move.opcode = 'robot_drive';
    },
  ],
  ['a mutation with no children', 'bad-mutation', 'is refused', ({ blocks }) => delete blocks.call.mutation!.children],
  ['a call with no proccode', 'bad-mutation', 'loses blocks', ({ blocks }) => delete blocks.call.mutation!.proccode],
  ['a call with no mutation', 'bad-mutation', 'throws in play', ({ blocks }) => delete blocks.call.mutation],
  [
    'a definition with no defaults',
    'bad-mutation',
    'throws in play',
    ({ blocks }) => delete blocks.label.mutation!.argumentdefaults,
  ],
  ['a mutation with no tagName', 'bad-mutation', 'survives', ({ blocks }) => delete blocks.call.mutation!.tagName],
  ['an opcode that does not exist', 'unknown-opcode', 'loses blocks', replaced('move', 'motion_fly')],
  [
    'a misspelt clone menu',
    'unknown-opcode',
    'loses blocks',
    ({ blocks }) => (blocks.menu.opcode = 'control_create_clone_menu'),
  ],
  [
    'a broadcast with text for its menu',
    'wrong-menu',
    'throws in play',
    replaced('set', 'event_broadcast', { inputs: { BROADCAST_INPUT: [1, [10, 'go']] } }),
  ],
  ['a block without its dropdown', 'missing-field', 'throws in play', ({ blocks }) => (blocks.set.fields = {})],
  [
    'a list set like a variable',
    'wrong-kind',
    'loses blocks',
    ({ stage, blocks }) => {
      stage.lists.top = ['top', []];
      blocks.set.fields = { VARIABLE: ['top', 'top'] };
    },
  ],
  [
    'a shadow alone in a boolean slot',
    'shadow-in-slot',
    'loses blocks',
    ({ cat, blocks }) => {
      blocks.if.inputs!.CONDITION = [1, [10, '']];
      delete cat.blocks.not;
    },
  ],
  [
    'a shadow under a condition',
    'shadow-in-slot',
    'survives',
    ({ blocks }) => (blocks.if.inputs!.CONDITION = [3, 'not', [10, '']]),
  ],
  [
    'blocks under "stop all"',
    'misplaced-block',
    'loses blocks',
    replaced('set', 'control_stop', { fields: { STOP_OPTION: ['all'] } }),
  ],
  ['a hat inside a script', 'misplaced-block', 'loses blocks', replaced('move', 'event_whenflagclicked')],
  ['a reporter in a stack', 'misplaced-block', 'loses blocks', replaced('move', 'motion_xposition')],
  ['a stack block in a slot', 'misplaced-block', 'loses blocks', ({ blocks }) => (blocks.not.opcode = 'looks_show')],
  ['an empty id', 'bad-id', 'loses blocks', moveWithId('')],
  ['an id with a quotation mark', 'bad-id', 'loses blocks', moveWithId('a"b')],
  [
    'no file for a costume',
    'missing-asset',
    'loses an asset',
    ({ cat }) => {
      cat.costumes = [{ ...cat.costumes[0]!, assetId: 'c'.repeat(32), md5ext: PICTURE.replaceAll('a', 'c') }];
    },
  ],
  ['no file for a sound', 'missing-asset', 'loses an asset', ({ assets }) => assets.delete(SOUND)],
  ['a circle of next blocks', 'cycle', 'is refused', ({ blocks }) => (blocks.clone.next = 'set')],
  ['a circle of parents', 'cycle', 'freezes', ({ blocks }) => (blocks.set.parent = 'if')],
];

/** Oddities that real projects have, and that the editor takes in its stride. */
export const HARMLESS: [name: string, damage: Damage][] = [
  ['nothing odd', () => {}],
  ['a call with no warp', ({ blocks }) => delete blocks.call.mutation!.warp],
  ['a costume with no md5ext', ({ cat }) => delete cat.costumes[0]!.md5ext],
  ['a next block that is gone', ({ blocks }) => (blocks.move.next = 'gone')],
  ['a hidden shadow that is gone', ({ blocks }) => (blocks.if.inputs!.CONDITION = [3, 'not', null])],
  [
    'blocks under "stop other scripts"',
    replaced('set', 'control_stop', { fields: { STOP_OPTION: ['other scripts in sprite'] } }),
  ],
  [
    'a circle that no script holds',
    ({ cat }) => {
      cat.blocks.a = block('looks_show', 'b', { next: 'b', shadow: true });
      cat.blocks.b = block('looks_show', 'a', { next: 'a', shadow: true });
    },
  ],
];

const JUNK = [undefined, null, true, false, 0, -1, 1.5, 9, 12, '', 'x', 'null', '_stage_', [], [1], ['x', 1], [[]], {}];

/** Puts junk in one place of project.json. Both numbers wrap round. */
export const junkAt =
  (place: number, junk: number): Damage =>
  ({ json, stage, cat, blocks }) => {
    stage.lists.top = ['top', [1]];
    stage.broadcasts.go = 'go';
    stage.comments.note = { blockId: null, text: 'note', x: 0, y: 0, width: 9, height: 9, minimized: false };
    Object.assign(stage, { tempo: 60, videoTransparency: 50, videoState: 'on', layerOrder: 0, volume: 100 });
    Object.assign(cat, {
      x: 0,
      y: 0,
      size: 1,
      direction: 1,
      visible: true,
      draggable: false,
      rotationStyle: 'left-right',
      currentCostume: 0,
    });
    Object.assign(cat.costumes[0]!, { bitmapResolution: 1, rotationCenterX: 0, rotationCenterY: 0 });
    Object.assign(cat.sounds[0]!, { rate: 8000, sampleCount: 1 });
    Object.assign(json.meta!, { vm: '1.0.0', agent: '' });
    cat.blocks.loose = [12, 'score', 'scoreId', 0, 0];
    blocks.move.inputs!.DY = [3, [12, 'score', 'scoreId'], [9, '#ff0000']];
    json.monitors.push({ id: 'scoreId', opcode: 'data_variable', params: { VARIABLE: 'score' } });
    const placesIn = (value: unknown): [Record<string, unknown>, string][] =>
      Object.entries(value && typeof value === 'object' ? value : {}).flatMap(([key, inner]) => [
        [value as Record<string, unknown>, key],
        ...placesIn(inner),
      ]);
    const places = placesIn(json);
    const [holder, key] = places[place % places.length]!;
    holder[key] = structuredClone(JUNK[junk % JUNK.length]);
  };
