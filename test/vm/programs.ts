// Random programs that lean on the places where an interpreter and a compiler can part ways. Each step leaves its mark
// in a list, so the order in which scripts ran shows at the end.
import fc from 'fast-check';
import type { Editor } from '../../src/blocks/index.ts';
import type { Project } from '../../src/project/model.ts';
import { SQUARE, wav } from '../runner/projects.ts';
import { errorsOf, folderOf } from '../support/pages.ts';

type Text = fc.Arbitrary<string>;

const oneOf = (text: string) => fc.constantFrom(...text.split(/;\s+/));
/** Fills each # of one of the forms. */
const filled = (forms: string, part: Text): Text =>
  fc.tuple(oneOf(forms), part, part, part).map(([form, ...parts]) => form.replace(/#/g, () => parts.shift()!));

const LEAVES = `0; 1; 2; 7; -1; 0.5; 1.2345; 65; 90; "1.0"; ""; " "; "true"; "A"; "last"; a; a; b; b; mine; xPosition();
  timer(); items.length; join(items, ""); random(1, 3); random(1, 9); items.item("random"); direction(); answer()`;
const SUMS = `(# - #); (# * #); (# / #); (# % #); join(#, #); random(#, #); items.item(#);
  letterOf(#, #); round(#); sin(#); cos(#); tan(#); sqrt(#); items.itemNumber(#)`;
const TESTS = '# < #; # > #; # == #; items.contains(#); keyPressed(a); contains(#, #)';

const STEPS = `a = #; b = #; mine = #; changeVariable(a, 1); changeVariable(b, #); items.add(#); items.add(#); items.insert(#, #); items.replace(#, #);
  items.delete(#); say(#); goToXY(#, #); changeX(1); turnRight(#); hide(); show(); switchCostume(b); resetTimer();
  createClone("myself"); broadcast("go"); broadcast("stop"); setVolume(#); changeVolume(-1); nextBackdrop();
  if (random(1, 4) == 1) { return; }; if (a > 6) { deleteClone(); }; if (random(1, 9) == 1) { stop("other scripts in sprite"); }`;
/** Those that could hold up a script without screen refresh stay out of custom blocks. */
const WAITS = `wait(0); wait(0.1); wait(random(0.01, 0.1)); broadcastAndWait("go"); broadcastAndWait(join("g", letterOf(random(1, 2), "ox")));
  glideToXY(0.1, random(1, 9), #); switchBackdropAndWait("day"); waitUntil(random(1, 5) == 1); waitUntil(timer() > 0.2); if (random(1, 30) == 1) { stop("all"); }`;
const PROMISES = 'sayFor(#, 0.05); playSoundUntilDone("beep"); wait(0)';
/** Each takes one off its input, so that they all end. */
const CALLS = 'first(N); second(N); hurried(N); if (a < 3) { first(N);return; }';

function statementsFor(editor: Editor, isInBlock: boolean): Text {
  const input = isInBlock ? 'n - 1' : 'random(1, 3)';
  const results = editor === 'scratch' ? '' : `; counted(${input}); counted(${input})`;
  const { value, test } = fc.letrec<Record<'value' | 'test', string>>((tie) => ({
    value: fc.oneof({ maxDepth: 2 }, oneOf(LEAVES + results), filled(SUMS, tie('value'))),
    test: fc.oneof({ maxDepth: 2 }, filled(TESTS, tie('value')), filled('(#) && (#); (#) || (#); !(#)', tie('test'))),
  }));
  const simple = [STEPS, PROMISES, CALLS.replaceAll('N', input), ...(isInBlock ? [] : [WAITS])].map((forms, at) => ({
    weight: at === 0 ? 3 : 1,
    arbitrary: filled(forms.replaceAll('; }', ' }'), value).map((step) => `${step};`),
  }));
  return fc.letrec<Record<'statement' | 'body', string>>((tie) => ({
    body: fc
      .array(fc.tuple(fc.option(fc.nat(99)), tie('statement')), { maxLength: 4, size: 'max' })
      .map((parts) => parts.map(([mark, step]) => (mark === null ? step : `marks.add(${mark}); ${step}`)).join(' ')),
    statement: fc.oneof(
      { maxDepth: 2, depthIdentifier: 'statement' },
      { weight: 6, arbitrary: fc.oneof(...simple) },
      fc.tuple(test, tie('body')).map(([when, then]) => `if (${when}) { ${then} }`),
      fc.tuple(test, tie('body'), tie('body')).map(([when, then, or]) => `if (${when}) { ${then} } else { ${or} }`),
      fc
        .tuple(oneOf('2; 1.5; random(0, 3)'), tie('body'))
        .map(([times, body]) => `repeat(${times}, () => { ${body} });`),
      tie('body').map((body) => `while (!(random(1, 2) == 1)) { ${body} }`),
    ),
  })).body;
}

const HATS = `onFlag(; onFlag(; onFlag(; onClone(; onMessage("go",; onMessage("stop",; onKey("a",;
  onGreaterThan("timer", 0.1,; onBackdrop("night",`;

/** The page of one sprite. */
export function randomPage(editor: Editor): Text {
  const [inScript, inBlock] = [statementsFor(editor, false), statementsFor(editor, true)];
  const script = fc
    .tuple(oneOf(HATS), inScript, fc.option(inScript, { freq: 2 }))
    .map(([hat, start, loop]) => `${hat} () => { ${start} ${loop === null ? '' : `while (true) { ${loop} }`} });`);
  const ending = 'if (n < 1) { return; }';
  return fc
    .tuple(fc.array(script, { minLength: 2, maxLength: 4 }), inBlock, inBlock, inBlock)
    .map(([scripts, first, second, hurried]) =>
      [
        'let mine = 0;',
        ...scripts,
        `function first(n) { ${ending} ${first} }`,
        `function second(n) { if (n > 0) { ${second} } }`,
        `function hurried(n) { "without screen refresh"; ${ending} ${hurried} }`,
        editor === 'scratch'
          ? ''
          : 'function counted(n) { changeVariable(a, 1); if (n > 1) { b = counted(n - 1); } return a; }',
      ].join('\n'),
    );
}

/** An interpreter takes inputs in the order of the file, so here they stand in the least likely one. */
export function programOf(page: string, editor: Editor = 'scratch', pageOfDog?: string): Project {
  const snapshot = folderOf({
    'gandi.json': JSON.stringify({ format: 2, editor }),
    'stage/main.js': `let a = 0; let b = 0; let items = []; let marks = [];
      onMessage("go", () => {}); onMessage("stop", () => {});`,
    'stage/costumes/day.svg': SQUARE,
    'stage/costumes/night.svg': SQUARE,
    'sprites/Cat/main.js': page,
    'sprites/Cat/costumes/2.svg': SQUARE,
    'sprites/Cat/costumes/small.svg': SQUARE.replaceAll('"40"', '"10"'),
    'sprites/Cat/sounds/beep.wav': wav(0.05),
    ...(pageOfDog && {
      'sprites/Dog/main.js': pageOfDog,
      'sprites/Dog/costumes/2.svg': SQUARE,
      'sprites/Dog/sounds/beep.wav': wav(0.05),
    }),
  });
  const [error] = errorsOf(snapshot);
  if (error) throw new Error(JSON.stringify(error));
  const json = structuredClone(snapshot.project.json);
  for (const block of json.targets.flatMap(({ blocks }) => Object.values(blocks)))
    if (!Array.isArray(block)) block.inputs = Object.fromEntries(Object.entries(block.inputs ?? {}).reverse());
  return { ...snapshot.project, json };
}
