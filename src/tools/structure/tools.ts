// The tools that change what a project is made of. Their work is loaded only when one is called.
import { z } from 'zod';
import { EFFECTS } from '../../project/media/effect-names.ts';
import { editOptions, trialOptions } from '../core/options.ts';
import { targetOption } from '../core/target.ts';
import { defineTool } from '../core/tool.ts';

const text = z.string().optional();
const number = z.number().optional();
const flag = z.boolean().optional();

const spriteInput = z.strictObject({
  action: z.enum(['create', 'duplicate', 'rename', 'delete', 'select']),
  target: targetOption,
  name: text.describe('the new name'),
  svg: text,
  ...editOptions,
});

const mediumOptions = {
  action: z.enum(['add', 'rename', 'delete']).optional(),
  target: text,
  newName: text,
  index: number.describe('from 0'),
  anyway: flag,
  replace: flag,
  dataFormat: text,
};

const source = { name: text, file: text, base64: text };

const picture = { ...source, svg: text, pixels: text, rotationCenterX: number, rotationCenterY: number };

const costumeInput = z.strictObject({
  ...mediumOptions,
  action: z.enum(['add', 'rename', 'delete', 'fix']).optional(),
  ...picture,
  columns: z.int().min(1).optional(),
  rows: z.int().min(1).optional(),
  palette: z.record(z.string(), z.string()).optional().describe('colours of the letters in the rows of pixels'),
  scale: z.int().min(1).optional(),
  glyphs: flag.describe('add all that gandi/text needs'),
  font: text,
  letters: text,
  costumes: z.array(z.strictObject(picture)).optional(),
  ...editOptions,
});

const soundInput = z.strictObject({
  ...mediumOptions,
  ...source,
  effect: z.enum(EFFECTS).optional(),
  seed: number,
  music: z.array(z.string()).optional().describe('voices, like "square: C4 - . E4+G4"'),
  tempo: number,
  frequency: number,
  sweepTo: number,
  seconds: number,
  waveform: z.enum(['sine', 'square', 'triangle', 'sawtooth', 'noise']).optional(),
  volume: number.describe('0-1'),
  ...editOptions,
});

const variableInput = z.strictObject({
  action: z.enum(['create', 'set', 'rename', 'delete']),
  name: z.string(),
  newName: text,
  value: z.union([z.string(), z.number(), z.boolean(), z.array(z.union([z.string(), z.number()]))]).optional(),
  type: z.enum(['scalar', 'list']).optional(),
  scope: z.enum(['global', 'local']).optional(),
  target: text.describe('its sprite, if local'),
  visible: flag.describe('its monitor'),
  ...editOptions,
});

const placeInput = z.strictObject({
  target: text,
  x: number,
  y: number,
  direction: number,
  size: z.number().positive().optional(),
  visible: flag,
  costume: text,
  layer: z.enum(['front', 'back']).optional(),
  rotationStyle: z.enum(['all around', 'left-right', "don't rotate"]).optional(),
  draggable: flag,
  ...editOptions,
});

const mergeInput = z.strictObject({
  from: z.string(),
  targets: z.array(z.string()).optional(),
  mode: z.enum(['add', 'replace', 'scripts']).optional().describe('if the name is taken; default: add, renamed'),
  ...trialOptions,
  ...editOptions,
});

export type SpriteInput = z.output<typeof spriteInput>;
export type CostumeInput = z.output<typeof costumeInput>;
export type SoundInput = z.output<typeof soundInput>;
export type VariableInput = z.output<typeof variableInput>;
export type PlaceInput = z.output<typeof placeInput>;
export type MergeInput = z.output<typeof mergeInput>;

export const sprite = defineTool({
  name: 'sprite',
  description:
    'Create, duplicate, rename or delete a sprite. Renames update references. select sets the default target.',
  input: spriteInput,
  effect: 'write',
  command: { positionals: ['path', 'action'], example: 'gandi sprite game.sb3 rename --target Basket --name Bowl' },
  handle: async (input, { session }) => (await import('./sprite.ts')).editSprite(session, input),
});

export const costume = defineTool({
  name: 'costume',
  description:
    'Add (default), rename, delete or fix a costume, or a backdrop of target "stage". Give svg text, base64 or a picture file; it is centred. columns and rows cut a sprite sheet.',
  input: costumeInput,
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi costume game.sb3 --target Apple --file spin.png --columns 4' },
  handle: async (input, { session }) => (await import('./costume.ts')).editCostume(session, input),
});

export const sound = defineTool({
  name: 'sound',
  description:
    'Add (default), rename or delete a sound. Give an effect, music, a WAV or MP3 as file or base64, or a frequency (Hz).',
  input: soundInput,
  effect: 'write',
  command: {
    positionals: ['path'],
    example: 'gandi sound game.sb3 --target Basket --name catch --effect coin',
  },
  handle: async (input, { session }) => (await import('./sound.ts')).editSound(session, input),
});

export const variable = defineTool({
  name: 'variable',
  description: 'Create, set, rename or delete a variable or list.',
  input: variableInput,
  effect: 'write',
  command: {
    positionals: ['path', 'action', 'name'],
    example: 'gandi variable game.sb3 create lives --value 3 --visible',
  },
  handle: async (input, { session }) => (await import('./variable.ts')).editVariable(session, input),
});

export const place = defineTool({
  name: 'place',
  description: 'Set how a sprite is before any script runs.',
  input: placeInput,
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi place game.sb3 --target Basket --x 0 --y -150' },
  handle: async (input, { session }) => (await import('./place.ts')).placeTarget(session, input),
});

export const merge = defineTool({
  name: 'merge',
  description: 'Copy in sprites from another project, with their variables, messages and assets.',
  input: mergeInput,
  effect: 'write',
  command: { positionals: ['path', 'from'], example: 'gandi merge game.sb3 other.sb3 --targets Apple' },
  handle: async (input, { session }) => (await import('./merge.ts')).mergeProject(session, input),
});
