// Small projects, written as nested blocks.
import type { BlockJson, InputJson, Project, Target, Value } from '../../src/project/model.ts';
import type { InputEvent, Recipe, Step } from '../../src/runner/index.ts';

type Input = Value | Block | Block[];

export interface Block {
  opcode: string;
  inputs?: Record<string, Input>;
  fields?: Record<string, string>;
  shadow?: boolean;
  mutation?: Record<string, unknown>;
}

export const block = (opcode: string, inputs: Block['inputs'] = {}, fields: Block['fields'] = {}): Block => ({
  opcode,
  inputs,
  fields,
});
export const menu = (opcode: string, field: string, value: string): Block => ({
  ...block(opcode, {}, { [field]: value }),
  shadow: true,
});

export const onFlag = (...body: Block[]) => [block('event_whenflagclicked'), ...body];
export const forever = (...body: Block[]) => block('control_forever', { SUBSTACK: body });
export const repeat = (times: number, ...body: Block[]) => block('control_repeat', { TIMES: times, SUBSTACK: body });
export const when = (condition: Block, ...body: Block[]) =>
  block('control_if', { CONDITION: condition, SUBSTACK: body });
export const wait = (seconds: number) => block('control_wait', { DURATION: seconds });
export const say = (message: Input) => block('looks_say', { MESSAGE: message });
export const changeX = (by: Input) => block('motion_changexby', { DX: by });
export const set = (name: string, value: Input) => block('data_setvariableto', { VALUE: value }, { VARIABLE: name });
export const change = (name: string, by: Input) => block('data_changevariableby', { VALUE: by }, { VARIABLE: name });
export const add = (list: string, item: Input) => block('data_addtolist', { ITEM: item }, { LIST: list });
export const random = (from: Value, to: Value) => block('operator_random', { FROM: from, TO: to });
export const ask = (question: string) => block('sensing_askandwait', { QUESTION: question });
export const keyPressed = (key: string) =>
  block('sensing_keypressed', { KEY_OPTION: menu('sensing_keyoptions', 'KEY_OPTION', key) });
export const touching = (name: string) =>
  block('sensing_touchingobject', {
    TOUCHINGOBJECTMENU: menu('sensing_touchingobjectmenu', 'TOUCHINGOBJECTMENU', name),
  });
export const cloneMyself = block('control_create_clone_of', {
  CLONE_OPTION: menu('control_create_clone_of_menu', 'CLONE_OPTION', '_myself_'),
});
export const sound = (opcode: 'sound_play' | 'sound_playuntildone', name: string) =>
  block(opcode, { SOUND_MENU: menu('sound_sounds_menu', 'SOUND_MENU', name) });

const signature = (proccode: string) => ({
  tagName: 'mutation',
  children: [],
  proccode,
  argumentids: '[]',
  argumentnames: '[]',
  argumentdefaults: '[]',
  warp: 'true',
});
export const call = (name: string): Block => ({ opcode: 'procedures_call', mutation: signature(name) });
export const defineWithoutRefresh = (name: string, ...body: Block[]) => [
  block('procedures_definition', {
    custom_block: { opcode: 'procedures_prototype', shadow: true, mutation: signature(name) },
  }),
  ...body,
];

/** Script number N, from 0, gets the top block id `scriptN`. A variable's id is its name. */
function flatten(scripts: Block[][]): Target['blocks'] {
  const blocks: Record<string, BlockJson> = {};
  let count = 0;
  const stack = (body: Block[], parent: string | null, firstId = `block${count++}`): string => {
    let id = firstId;
    for (const [index, { inputs = {}, fields = {}, shadow = false, ...rest }] of body.entries()) {
      const next = index + 1 < body.length ? `block${count++}` : null;
      const input = (held: Input): InputJson =>
        typeof held === 'object' ? [2, stack([held].flat(), id)] : [1, [10, String(held)]];
      blocks[id] = {
        ...rest,
        next,
        parent,
        shadow,
        topLevel: parent === null,
        inputs: Object.fromEntries(Object.entries(inputs).map(([name, held]) => [name, input(held)])),
        fields: Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, [value, value]])),
      };
      [parent, id] = [id, next!];
    }
    return firstId;
  };
  scripts.forEach((script, index) => stack(script, null, `script${index}`));
  return blocks;
}

export const SQUARE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" viewBox="0 0 40 40"><rect width="40" height="40" fill="red"/></svg>';
const BLANK = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2" viewBox="0 0 2 2"/>';

/** Silence as 8-bit mono WAV at 8,000 samples a second. */
export function wav(seconds: number): Uint8Array {
  const bytes = Buffer.alloc(44 + seconds * 8000);
  bytes.write('RIFF    WAVEfmt ');
  bytes.write('data', 36);
  const words = { 4: bytes.length - 8, 16: 16, 20: 0x10001, 24: 8000, 28: 8000, 32: 0x80001, 40: bytes.length - 44 };
  for (const [offset, word] of Object.entries(words)) bytes.writeUInt32LE(word, Number(offset));
  return bytes;
}

/** A stage, and a red square named Box with these scripts and a one-second sound, `beep`. */
export function game(scripts: Block[][], extra: { sprite?: Partial<Target>; stage?: Partial<Target> } = {}): Project {
  const target = (name: string, assetId: string, centre: number): Target => ({
    isStage: name === 'Stage',
    name,
    variables: {},
    lists: {},
    broadcasts: {},
    blocks: {},
    comments: {},
    costumes: [{ name: assetId, assetId, dataFormat: 'svg', rotationCenterX: centre, rotationCenterY: centre }],
    sounds: [],
  });
  // The stored length is wrong on purpose: players go by the bytes.
  const beep = { name: 'beep', assetId: 'beep', dataFormat: 'wav', md5ext: 'beep.wav', rate: 8000, sampleCount: 5 };
  return {
    json: {
      targets: [
        { ...target('Stage', 'blank', 1), layerOrder: 0, ...extra.stage },
        { ...target('Box', 'square', 20), layerOrder: 1, blocks: flatten(scripts), sounds: [beep], ...extra.sprite },
      ],
      monitors: [],
      extensions: [],
    },
    assets: new Map([
      ['blank.svg', () => Buffer.from(BLANK)],
      ['square.svg', () => Buffer.from(SQUARE)],
      ['beep.wav', () => wav(1)],
    ]),
  };
}

/** The stage's part of a project with TurboWarp's settings comment. */
export const withSettings = (settings: string) => ({
  stage: { comments: { settings: { text: `Configuration\n${settings} // _twconfig_` } } },
});

export const start = (frames: number, input: InputEvent[] = []): Step => ({
  kind: 'play',
  greenFlag: true,
  frames,
  input,
});
export const goOn = (frames: number, input: InputEvent[] = []): Step => ({
  kind: 'play',
  greenFlag: false,
  frames,
  input,
});
export const recipe = (...steps: Step[]): Recipe => ({ seed: 1, ticks: 1000, steps });
