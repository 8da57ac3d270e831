import { describe, expect, test } from 'vitest';
import { fitFor } from '../../src/export/fit.ts';
import { deleteSprite } from '../../src/project/edits/sprites.ts';
import { editorOf } from '../../src/project/scripts/editor.ts';
import { signatureOf } from '../../src/project/scripts/index.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { blocksOf, CAT, edit, errorsOf, printed, read, reopened, targetNamed, withCatPage } from '../support/pages.ts';

const DOG = 'sprites/Dog/main.js';
const STEP = 'function step(n) { "define g.step {n}"; "gandi global"; changeX(n); }';
const flag = (steps: string) => `onFlag(() => { ${steps} });`;

const inGandi = (cat: string, dog = STEP) =>
  withCatPage(cat, { 'gandi.json': JSON.stringify({ format: 2, editor: 'gandi' }), [DOG]: dog });

/** As Gandi saves it, with ids of its own for the inputs. */
function saved(snapshot: Snapshot): Snapshot {
  const { project } = snapshot;
  return Snapshot.ofProject({ ...project, json: JSON.parse(JSON.stringify(project.json).replaceAll('arg0', 'Xy7')) });
}

const callsOfCat = (snapshot: Snapshot) => blocksOf(targetNamed(snapshot, 'Cat'), 'procedures_call');

describe("a call of another sprite's global custom block", () => {
  test.each(['gStep(3);', 'call("g.step %s", 3, { isglobal: "true" });'])(
    "carries the definition's ids for its inputs: %s",
    (call) => {
      const [block] = callsOfCat(edit(saved(inGandi('')), { [CAT]: flag(call) }));
      expect(signatureOf(block!)).toMatchObject({ argumentIds: ['Xy7'], flags: { isglobal: 'true' } });
      expect(block!.inputs).toEqual({ Xy7: [1, [10, '3']] });
    },
  );

  test('is printed by name', () => {
    const call = 'call("g.step %s", 3, { isglobal: "true", targetid: "null" });';
    expect(read(saved(inGandi(flag(call))), CAT)).toContain('gStep(3);');
  });

  test('gives the value of a reporter', () => {
    const snapshot = inGandi(flag('say(twice(4));'), 'function twice(n) { "gandi reporter global"; return n * 2; }');
    expect(blocksOf(targetNamed(snapshot, 'Cat'), 'procedures_call_with_return')).toHaveLength(1);
  });

  test('follows a change of the definition', () => {
    const before = inGandi(flag('gStep(3);'));
    expect(errorsOf(before)).toEqual([]);
    const after = edit(before, { [DOG]: STEP.replace('step(n)', 'step(n, m)').replace('{n}', '{n} {m}') });
    expect(errorsOf(after)).toMatchObject([{ file: CAT, message: expect.stringContaining('gStep(n, m)') }]);
  });

  test('still compiles once the sprite that defined it is deleted', () => {
    const before = inGandi(flag('gStep(3);'));
    const after = before.withProject(deleteSprite(before.project, targetNamed(before, 'Dog')));
    expect(callsOfCat(reopened(after))).toHaveLength(1);
  });
});

test('a global custom block that needs variables of the compiler is refused', () => {
  const dog =
    'function step(n) { "gandi global"; help(n); } function help(n) { let k = n * 2; changeX(k); changeY(k); }';
  expect(errorsOf(inGandi('', dog))).toMatchObject([{ file: DOG, message: expect.stringContaining('help is not') }]);
});

test('marks that say "false" do not tie a project to Gandi, and survive a round trip', () => {
  const marked = printed(inGandi(`${flag('hop();')} function hop() { "gandi"; changeY(1); }`, ''));
  expect(editorOf(marked.project.json)).toBe('scratch');
  const edited = edit(marked, { [CAT]: read(marked, CAT).replace('changeY(1)', 'changeY(2)') });
  expect(callsOfCat(edited)[0]!.mutation).toMatchObject({ isglobal: 'false', targetid: 'null' });
});

test("an export for TurboWarp has none of Gandi's marks", () => {
  const dog = `${STEP} function twice(n) { "gandi reporter global"; return n * 2; }`;
  const { project, obstacles } = fitFor(inGandi(flag('gStep(twice(3));'), dog).project, 'turbowarp');
  expect(obstacles).toEqual([]);
  expect(JSON.stringify(project.json)).not.toMatch(/isglobal|isreporter|targetid|borrowed/);
  expect(editorOf(project.json)).toBe('turbowarp');
});
