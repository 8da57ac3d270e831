import { describe, expect, test } from 'vitest';
import type { BlockJson, Target } from '../../../src/project/model.ts';
import {
  makeBlock,
  mapBlocks,
  replaceScripts,
  scriptsOf,
  walk,
  writeScripts,
  type Script,
} from '../../../src/project/scripts/index.ts';
import { bareTarget, underFlag } from '../../support/pages.ts';

const stage = bareTarget('Stage');
const cat = (blocks: Target['blocks'], more: Partial<Target> = {}) => bareTarget('Cat', { blocks, ...more });
const script = (...opcodes: string[]): Script => ({ blocks: opcodes.map((opcode) => makeBlock(opcode)) });
const top = (opcode: string, y = 0): BlockJson => ({ opcode, topLevel: true, x: 0, y });
const tops = ({ blocks }: Target) =>
  Object.values(blocks as Record<string, BlockJson>).filter(({ topLevel }) => topLevel);

function opcodesIn(target: Target): string[] {
  const found: string[] = [];
  for (const { blocks } of scriptsOf(target)) walk(blocks, ({ opcode }) => found.push(opcode));
  return found;
}

describe('reading', () => {
  test('ids that lead nowhere, orphans and top-level shadows are left out', () => {
    const target = cat(
      underFlag({
        a: {
          opcode: 'looks_say',
          parent: 'gone',
          next: 'gone',
          inputs: { MESSAGE: [3, 'b', 'gone'], EMPTY: [1, null] },
        },
        b: { opcode: 'sensing_answer' },
        orphan: { opcode: 'looks_show' },
        menu: { opcode: 'looks_costume', shadow: true, topLevel: true },
      }),
    );
    expect(opcodesIn(target)).toEqual(['event_whenflagclicked', 'looks_say', 'sensing_answer']);
  });

  test('a block that two blocks hold is read under both, and a loop of ids ends', () => {
    const target = cat(
      underFlag({
        a: { opcode: 'looks_say', next: 'b', inputs: { MESSAGE: [2, 'shared'] } },
        b: { opcode: 'looks_think', next: 'a', inputs: { MESSAGE: [2, 'shared'] } },
        shared: { opcode: 'sensing_answer' },
      }),
    );
    expect(opcodesIn(target).slice(1)).toEqual(['looks_say', 'sensing_answer', 'looks_think', 'sensing_answer']);
  });

  test('an array at the top level is a loose variable', () => {
    const [loose] = scriptsOf(cat({ v: [12, 'score', 'id', 5, 6] }));
    expect(loose).toMatchObject({
      x: 5,
      y: 6,
      blocks: [{ opcode: 'data_variable', fields: { VARIABLE: { value: 'score', id: 'id' } } }],
    });
  });

  test('a tree is read once for each target', () => {
    const target = cat({ a: top('looks_show') });
    expect(scriptsOf({ ...target, x: 5 })).toBe(scriptsOf(target));
  });
});

describe('writing', () => {
  test('untouched scripts keep their JSON, hidden shadows and orphans', () => {
    const blocks = underFlag({
      a: { opcode: 'looks_say', inputs: { MESSAGE: [3, 'b', [10, 'hidden']] }, locked: true },
      b: { opcode: 'sensing_answer' },
      orphan: { opcode: 'looks_costume', shadow: true },
    });
    const target = cat({ ...blocks, other: top('looks_show', 500) });
    const written = writeScripts(target, [scriptsOf(target)[0]!, script('looks_hide')]);
    expect(Object.entries(written.blocks).slice(0, 4)).toEqual(Object.entries(blocks));
    expect(opcodesIn(written)).not.toContain('looks_show');
  });

  test.each([[['a', 'b']], [['1', '2']]])('scripts start in the order given, with the ids %j', ([first, second]) => {
    const target = cat({ [first!]: top('looks_show'), [second!]: top('looks_hide') });
    const [show, hide] = scriptsOf(target);
    const written = writeScripts(target, [hide!, script('pen_clear'), show!]);
    expect(tops(JSON.parse(JSON.stringify(written))).map(({ opcode }) => opcode)).toEqual([
      'looks_hide',
      'pen_clear',
      'looks_show',
    ]);
  });

  test('fresh ids are the same each time, and never empty', () => {
    const write = () =>
      writeScripts(cat({}), [{ blocks: [{ ...makeBlock('looks_show'), id: '' }, makeBlock('looks_hide')] }]);
    expect(write()).toEqual(write());
    expect(Object.keys(write().blocks)).not.toContain('');
  });

  test('new scripts go below the others, each with room for its blocks', () => {
    const target = cat({ a: top('looks_show', 300) });
    const tall = () => script(...Array<string>(10).fill('looks_show'));
    const [, first, second] = tops(writeScripts(target, [...scriptsOf(target), tall(), tall()])).map(({ y }) => y!);
    expect(first).toBeGreaterThan(300 + 48);
    expect(second! - first!).toBeGreaterThan(10 * 48);
  });

  test('a changed block keeps its id and comment', () => {
    const comments = { note: { blockId: 'a', text: 'why', x: 7 } };
    const target = cat(underFlag({ a: { opcode: 'looks_show', comment: 'note' } }), { comments });
    const changed = mapBlocks(scriptsOf(target)[0]!, (block) =>
      block.id === 'a' ? { ...block, opcode: 'looks_hide' } : block,
    );
    const written = writeScripts(target, [changed]);
    expect(written.blocks.a).toMatchObject({ opcode: 'looks_hide', parent: 'hat', comment: 'note' });
    expect(written.comments).toMatchObject(comments);
  });

  test("Gandi's frames keep an edited script and lose a deleted one", () => {
    const target = cat(
      { a: top('event_whenflagclicked'), b: top('control_start_as_clone', 200) },
      { frames: { f: { title: 'Start', blocks: ['a', 'b'] } } },
    );
    const written = replaceScripts(target, stage, [script('event_whenflagclicked', 'looks_show')]);
    expect(written.frames).toEqual({ f: { title: 'Start', blocks: ['a'] } });
    expect(written.blocks.a).toMatchObject({ opcode: 'event_whenflagclicked', topLevel: true });
  });

  test('an edited script stays where it was, unless it grows into the next', () => {
    const target = cat({ a: top('event_whenflagclicked'), b: top('control_start_as_clone', 400) });
    const grown = (count: number) =>
      tops(
        replaceScripts(target, stage, [
          script('event_whenflagclicked', ...Array<string>(count).fill('looks_show')),
          script('control_start_as_clone'),
        ]),
      ).map(({ y }) => y);
    expect(grown(2)).toEqual([0, 400]);
    expect(grown(20)[0]).toBeGreaterThan(400);
    expect(grown(20)[1]).toBe(400);
  });
});
