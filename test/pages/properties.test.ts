import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { projects, visible } from '../support/generated.ts';
import { CAT, errorsOf, printed, read, reopened, withCatPage } from '../support/pages.ts';

const SETTINGS = { seed: 20_240_607, numRuns: 300 };

test('any scripts with any names come back from their files as they were', () => {
  fc.assert(
    fc.property(projects, (project) => {
      const again = reopened(Snapshot.ofProject(project));
      expect(again.project.json.targets.map(visible)).toEqual(project.json.targets.map(visible));
      for (const target of project.json.targets) expect(again.pagesOf(target).isPlain).toBe(true);
    }),
    SETTINGS,
  );
});

const PAGE = `// Notes

let lives = variable("my lives", 3);
function hop(h) {
  "define hop {h} high";
  repeat(h, () => { changeY(-1.5); }); // down
}
onKey("space", () => {
  for (x = 1; x <= items.length; x++) if (touching("Dog") && !mouseDown()) hop(items.item(x) % 2); else say(\`a\${lives}\`);
  block("ext_go", { A: menu("m", "v"), B: field("f"), C: shadow("s", {}) }, { k: [1] });
  call("far %s", missing("z").value);
});`;
const TOKENS = PAGE.match(/\w+|"[^"]*"|\s+|=>|./g)!;
const STRANGERS = [
  '',
  'null',
  '...x',
  '[]',
  '{}',
  '() => 1',
  'Math',
  '__proto__',
  '?.',
  '1n',
  '/a/',
  'this',
  'async ',
  'new ',
  '/* c */',
  '\n// c\n',
];

test('a mangled page gets diagnostics or compiles to something that prints, and never crashes', () => {
  const change = fc.tuple(fc.nat(TOKENS.length - 1), fc.constantFrom(...new Set(TOKENS), ...STRANGERS));
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 2 }), (changes) => {
      const snapshot = withCatPage(changes.reduce((tokens, [at, token]) => tokens.with(at, token), TOKENS).join(''));
      for (const finding of snapshot.diagnostics)
        expect(finding).toMatchObject({ file: CAT, line: expect.any(Number) });
      if (errorsOf(snapshot).length) return;
      const once = printed(snapshot);
      expect(read(printed(reopened(once)), CAT)).toBe(read(once, CAT));
    }),
    { ...SETTINGS, numRuns: 1500 },
  );
});
