// One program for each way in which TurboWarp's compiler parts from Scratch's interpreter, with what it says there.
// The host tests hold these against the official VM.

/** Counts frames in `b`, and has each one end in a redraw. */
const TICKER = 'onFlag(() => { while (true) { turnRight(1); changeVariable(b, 1); } });';
const flag = (steps: string) => `onFlag(() => { ${steps} });`;
const hurried = (steps: string) => `function hurried() { "without screen refresh"; ${steps} }`;
const LUCK = 'say(random(1, 1000));';

export const RULE_FRAMES = 8;

export const RULE_CASES: [name: string, page: string, said: string][] = [
  ['a list of computed digits has spaces', flag('items.add(2 - 1); items.add(3 - 1); say(join(items, ""));'), '1 2'],
  [
    'a typed digit stays text on its way into a list',
    flag('a = 1; put(a); items.add(3 - 1); say(join(items, "")); items.delete(2); put(2); say(join(items, ""));') +
      'function put(n) { items.add(n); }',
    '1 2,12',
  ],
  ['"true" is no number', flag('a = "true"; say(a * 2); say("true" * 2);'), '0,0'],
  [
    'nothing turns to a mouse that has not moved',
    flag('goToXY(0, 9); pointTowards("mouse pointer"); say(direction());'),
    '90',
  ],
  ['a sine of -0 is 0', flag('say(1 / sin(0 * -1));'), 'Infinity'],
  ['both sides of "and" are worked out', flag(`if (a > 0 && random(1, 9) > 0) {} ${LUCK}`), '3'],
  [
    'inputs are worked out in their order',
    flag(`items.add(0); items.insert(random(1, 1.5), random(1, 999)); say(items.item(1));`),
    '627',
  ],
  ['random numbers count up from the lower bound', flag('a = 1; say(random(9.5, a));'), '6.3301284949993715'],
  ['a repeat works out its count at each turn', flag(`repeat(random(2, 3), () => {}); ${LUCK}`), '969'],
  ['a wait works out its length at each pass', flag(`wait(random(0.1, 0.11)); ${LUCK}`), '526'],
  [
    'a call that ends early works out its inputs again',
    flag(`ends(random(1, 9)); ${LUCK}`) + 'function ends(n) { return; }',
    '528',
  ],
  [
    'custom blocks that call each other yield',
    `${TICKER} ${flag('ping(3); say(b);')} function ping(n) { if (n > 0) { pong(n - 1); } } function pong(n) { ping(n); }`,
    '6',
  ],
  [
    'a call deep inside its own custom block does not yield',
    `${TICKER} ${flag('deep(3); say(b);')} function deep(n) { ${'if (n > 0) { '.repeat(6)} deep(n - 1); ${'}'.repeat(6)} }`,
    '1',
  ],
  [
    'a promise at the end of a custom block ends the turn of the loop that called it',
    `${TICKER} ${flag('repeat(3, () => { hush(); }); say(b);')} function hush() { setVolume(0); }`,
    '4',
  ],
  [
    'a promise ends "without screen refresh"',
    `${TICKER} ${flag('hurried(); say(b);')} ${hurried('setVolume(0); repeat(3, () => {});')}`,
    '5',
  ],
  [
    'a wait without screen refresh takes half a second of each frame',
    `${TICKER} ${flag('hurried(); say(b); say(timer());')} ${hurried('wait(0.6);')}`,
    '3,1.068',
  ],
  [
    'a loop without screen refresh that waits for the timer is broken into',
    `${TICKER} ${flag('hurried(); say(b); say(timer());')} ${hurried('while (!(timer() > 0.2)) {}')}`,
    '2,0.534',
  ],
  [
    'long work without screen refresh takes time',
    `${TICKER} ${flag('hurried(); wait(0); say(timer());')} ${hurried('repeat(150000, () => {});')}`,
    '0.083',
  ],
  [
    'a list ends at 200,000 items',
    flag('hurried(); items.insert(1, 2); say(items.length);') + hurried('repeat(200001, () => { items.add(1); });'),
    '200000',
  ],
  [
    'a script that was started anew outlives its clone',
    flag('createClone("myself"); broadcast("go");') +
      'onMessage("go", () => { if (a < 2) { changeVariable(a, 1); broadcast("go"); if (a > 0) { deleteClone(); } changeVariable(b, 1); } });' +
      flag('wait(0.1); say(b);'),
    '2',
  ],
];

const globalBlock = (steps: string) => `function shared(n) { "gandi global"; ${steps} }`;

/** What Gandi's VM 1.24.0 says, where it parts from both Scratch and TurboWarp. The last page is another sprite's. */
export const GANDI_CASES: [name: string, page: string, said: string, pageOfDog?: string][] = [
  [
    'a full list takes an item in its middle, and none past its end',
    flag('hurried(); items.insert(200001, 2); say(items.length); items.insert(5, 2); say(items.length);') +
      hurried('repeat(200000, () => { items.add(1); });'),
    '200000,200001',
  ],
  [
    'a stop after a recursive call is passed over if that call ended by it',
    flag('down(2);') + 'function down(n) { if (n > 0) { down(n - 1); return; } say(n); }',
    '0,2',
  ],
  [
    'a reporter that ends in a promise drops the block that holds it',
    flag('say(join("x", quiet())); say("next");') + 'function quiet() { "gandi reporter"; setVolume(0); }',
    'next',
  ],
  [
    "a promise at the top level of another sprite's global block ends it",
    flag('shared(1); say("end");'),
    '1,2,3,end',
    globalBlock('if (n > 0) { sayFor(1, 0.05); say(2); } sayFor(3, 0.05); say(4);'),
  ],
  [
    "a global block uses its owner's custom blocks",
    flag('shared(3); helper(); say(xPosition());') + 'function helper() { say("cat"); }',
    'dog,cat,3',
    globalBlock('helper(); changeX(n);') + 'function helper() { say("dog"); }',
  ],
];
