// Small random games. They poll a lot and draw little, since that is where passes get skipped.
import fc from 'fast-check';
import type { Project } from '../../src/project/model.ts';
import { errorsOf, folderOf } from '../support/pages.ts';
import { SQUARE, wav } from '../runner/projects.ts';

const oneOf = (text: string) => fc.constantFrom(...text.split(/;\s+/));

const condition =
  oneOf(`keyPressed("a"); !keyPressed("a"); a < 4; a > 2; a == b; b < a; xPosition() > 20; timer() > 0.1;
  touching("Dog"); touching("edge"); random(1, 9) == 1; items.length > 2; costume("number") == 2; direction() < 0;
  size() > 104; depth(2) > a`);

const action = oneOf(`a = 0; a = 3; a += 1; b = a; b = 1 - b; b = -0; a = 1 / b; b = timer(); b = random(1, 2);
  changeX(0.25); changeX(7); goToXY(0, 0); move(3); turnRight(25); goTo("Dog"); glideTo(0.1, "Dog"); changeSize(1);
  setSize(100); switchCostume("next costume"); switchCostume("small"); setEffect("whirl", a); changeEffect("ghost", 1);
  hide(); hide(); show(); goToLayer("front"); say(a); resetTimer(); wait(0); wait(0.1); createClone("myself");
  items.add(a); items.delete(1); stamp(); broadcast("go"); broadcastAndWait("go"); changeVolume(-1);
  polls(); counts(); hurries(); settles(); rests(); recurses(3); b = depth(3)`);

const body = (statements: fc.Arbitrary<string>) =>
  fc.array(statements, { maxLength: 3 }).map((parts) => `{ ${parts.join(' ')} }`);

const { statement } = fc.letrec<{ statement: string }>((tie) => ({
  statement: fc.oneof(
    { maxDepth: 2 },
    { weight: 3, arbitrary: action.map((call) => `${call};`) },
    { weight: 3, arbitrary: fc.tuple(condition, body(tie('statement'))).map(([test, then]) => `if (${test}) ${then}`) },
    condition.map((test) => `waitUntil(${test});`),
    fc.tuple(condition, body(tie('statement'))).map(([test, inside]) => `while (${test}) ${inside}`),
    body(tie('statement')).map((inside) => `repeat(6, () => ${inside});`),
  ),
}));

const script = fc
  .tuple(
    oneOf('onFlag(; onFlag(; onFlag(; onClone(; onMessage("go",; onKey("a",; onGreaterThan("timer", 0.1,'),
    fc.array(statement, { maxLength: 2 }),
    fc.oneof(
      body(statement).map((inside) => `while (true) ${inside}`),
      fc.constant('b += 1;'),
    ),
  )
  .map(([hat, first, last]) => `${hat} () => { ${first.join(' ')} ${last} });`);

const SHARED = `onFlag(() => { hide(); });
function polls() { if (keyPressed("a")) { b = 2; } }
function counts() { repeat(4, () => {}); }
function hurries() { "without screen refresh"; repeat(3, () => { a += 1; }); }
function settles() { if (a > 2) { items.delete(1); b = 0; } if (a < 9) { a += 1; } }
function rests() { "without screen refresh"; waitUntil(keyPressed("a")); }
function recurses(n) { if (n > 0) { recurses(n - 1); recurses(n - 2); } }
function depth(n) { if (n < 1) { return 1; } return Number(depth(n - 1)) + Number(depth(n - 2)); }
`;

/** The scripts of one sprite, as text. */
export const randomScripts = fc.array(script, { minLength: 1, maxLength: 3 }).map((scripts) => scripts.join('\n'));

export function gameOf(scripts: string): Project {
  const snapshot = folderOf({
    'gandi.json': '{ "format": 2, "editor": "turbowarp" }',
    'stage/main.js': 'let a = 0; let b = 0; let items = []; onMessage("go", () => {});',
    'sprites/Cat/main.js': SHARED + scripts,
    'sprites/Cat/costumes/big.svg': SQUARE,
    'sprites/Cat/costumes/small.svg': SQUARE.replaceAll('"40"', '"10"'),
    'sprites/Cat/sounds/beep.wav': wav(1),
    'sprites/Dog/main.js': 'onFlag(() => { goToXY(45, 0); });',
    'sprites/Dog/costumes/dog.svg': SQUARE,
  });
  const [error] = errorsOf(snapshot);
  if (error) throw new Error(JSON.stringify(error));
  return snapshot.project;
}
