import { parse } from 'acorn';
import { describe, expect, it } from 'vitest';
import {
  BLOCKS,
  blockByMethod,
  blockByName,
  blockByOpcode,
  CATEGORIES,
  type MenuArgument,
  pageSpelling,
  storedValue,
} from '../../src/blocks/index.ts';

const repeats = (values: (string | undefined)[]) => values.filter((value, at) => value && values.indexOf(value) !== at);
const dropdowns = BLOCKS.flatMap(({ opcode, args }) =>
  args.flatMap((arg) => ('choices' in arg ? [{ opcode, ...arg }] : [])),
);
const firstMenu = (name: string) => blockByName(name)!.args.find((arg) => 'choices' in arg) as MenuArgument;

describe('the block table', () => {
  it.each(['opcode', 'name', 'method'] as const)('repeats no %s', (key) => {
    expect(repeats(BLOCKS.map((block) => block[key]))).toEqual([]);
  });

  it('gives each block one way to be written', () => {
    expect(BLOCKS.filter(({ name, method, syntax }) => [name, method, syntax].filter(Boolean).length !== 1)).toEqual(
      [],
    );
  });

  it('uses no reserved word as a name', () => {
    for (const { name } of BLOCKS.filter((block) => block.name)) {
      expect(() => parse(`let ${name};`, { ecmaVersion: 'latest', sourceType: 'module' }), name).not.toThrow();
    }
  });

  it('starts the names of hats, and no others, with "on"', () => {
    expect(BLOCKS.filter(({ name, shape }) => name && /^on[A-Z]/.test(name) !== (shape === 'hat'))).toEqual([]);
  });

  it.each(['en', 'zh'] as const)('shows each argument once in the %s text', (language) => {
    for (const { opcode, text, args } of BLOCKS) {
      const shown = [...text[language].matchAll(/\[(\w+)\]/g)].map(([, name]) => name);
      const taken = args.filter(({ kind }) => kind !== 'substack').map(({ name }) => name);
      expect(shown.sort(), opcode).toEqual(taken.sort());
    }
  });

  it('puts the list of a method first and substacks last', () => {
    for (const { opcode, method, args } of BLOCKS) {
      if (method) expect(args[0], opcode).toMatchObject({ kind: 'field', names: 'list' });
      expect(args.map(({ kind }) => kind).join(), opcode).not.toMatch(/substack,(?!substack)/);
    }
  });

  it('spells each choice of a dropdown in one way, and starts on one of them', () => {
    for (const { opcode, choices, names, open, default: start } of dropdowns) {
      expect(repeats(choices.map(({ page }) => page)), opcode).toEqual([]);
      expect(repeats(choices.map(({ value }) => value)), opcode).toEqual([]);
      if (!names && !open)
        expect(
          choices.map(({ value }) => value),
          opcode,
        ).toContain(start);
    }
  });

  it("starts an extension's opcodes and menus with its id", () => {
    for (const { id, blocks } of CATEGORIES.filter(({ extension }) => extension)) {
      const shadows = blocks.flatMap(({ args }) =>
        args.flatMap((arg) => ('shadow' in arg && arg.shadow.includes('_') ? [arg.shadow] : [])),
      );
      const opcodes = [...blocks.map(({ opcode }) => opcode), ...shadows];
      expect(opcodes.filter((opcode) => !opcode.startsWith(`${id}_`))).toEqual([]);
    }
  });
});

describe('looking up', () => {
  it('finds a block by name, method and opcode', () => {
    expect(blockByName('goToXY')?.opcode).toBe('motion_gotoxy');
    expect(blockByMethod('add')?.opcode).toBe('data_addtolist');
    expect(CATEGORIES.find(({ blocks }) => blocks.includes(blockByOpcode('translate_getTranslate')!))).toMatchObject({
      id: 'translate',
      needs: 'network',
    });
  });

  it('finds nothing under the names that every object has', () => {
    expect([blockByName('constructor'), blockByMethod('toString'), blockByOpcode('__proto__')]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it.each([
    ['createClone', 'myself', '_myself_'],
    ['touching', 'edge', '_edge_'],
    ['goTo', 'mouse pointer', '_mouse_'],
    ['propertyOf', 'x position', 'x position'],
    ['setEffect', 'ghost', 'GHOST'],
    ['current', 'day of week', 'DAYOFWEEK'],
    ['setInstrument', 'synth pad', '21'],
  ])('stores %s("%s") as %s, and spells it back', (name, page, stored) => {
    expect(storedValue(firstMenu(name), page)).toBe(stored);
    expect(storedValue(firstMenu(name), stored)).toBe(stored);
    expect(pageSpelling(firstMenu(name), stored)).toBe(page);
  });

  it("does not take a sprite's name for a fixed choice", () => {
    expect(storedValue(firstMenu('touching'), 'Basket')).toBeUndefined();
    expect(pageSpelling(firstMenu('touching'), 'edge')).toBeUndefined();
  });
});
