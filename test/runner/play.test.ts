import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import type { Project } from '../../src/project/model.ts';
import { FastHost, type InputEvent, type Step } from '../../src/runner/index.ts';
import { runInNewProcess } from './process.ts';
import * as b from './projects.ts';
import { block, game, goOn, onFlag, recipe, say, start } from './projects.ts';

const host = new FastHost();
afterAll(() => host.close());

const run = async (project: Project, ...steps: Step[]) => (await host.play(project, recipe(...steps))).result;
const box = async (project: Project, ...steps: Step[]) => (await run(project, ...steps)).targets[1]!;
const timer = block('sensing_timer');

describe('time', () => {
  test('a frame is 33 ms, so a wait of one second ends on the 31st', async () => {
    expect((await run(game([onFlag(b.wait(1), say(timer))]), start(40))).said).toEqual(['1.023']);
  });

  test('say for a second clears its bubble on virtual time', async () => {
    const project = game([onFlag(block('looks_sayforsecs', { MESSAGE: 'Hi', SECS: 1 }))]);
    expect((await run(project, start(31))).bubbles).toEqual([{ target: 'Box', clone: false, kind: 'say', text: 'Hi' }]);
    expect((await run(project, start(32))).bubbles).toEqual([]);
  });

  test('the timer starts from 0 without the green flag too', async () => {
    const project = game([[block('event_whenkeypressed', {}, { KEY_OPTION: 'a' }), say(timer)]]);
    expect((await run(project, goOn(11, [{ frame: 10, key: 'a', isDown: true }]))).said).toEqual(['0.33']);
  });

  test("the date is the start of 2026 in UTC, whatever the computer's zone", () => {
    const parts = ['YEAR', 'MONTH', 'DATE', 'DAYOFWEEK', 'HOUR'];
    const now = parts.map((part) => say(block('sensing_current', {}, { CURRENTMENU: part })));
    const scripts = [onFlag(...now, say(block('sensing_dayssince2000')))];
    // The program also shows that an idle worker lets the process end, and that the VM prints nothing.
    const printed = runInNewProcess(
      `const { result } = await new FastHost().play(game(${JSON.stringify(scripts)}), recipe(start(1)));
       console.log(result.said.join());`,
      { TZ: 'Pacific/Honolulu' },
    );
    expect(printed).toEqual({ stdout: '2026,1,1,5,0,9497\n', stderr: '' });
  });

  test("TurboWarp's settings give the frame rate and the stage's size", async () => {
    const project = game([onFlag(b.wait(1), say(timer))], b.withSettings('{"framerate":50,"width":640,"height":400}'));
    expect(await run(project, start(60))).toMatchObject({ frameRate: 50, stageSize: [640, 400], said: ['1'] });
  });
});

describe('luck', () => {
  const roll = say(b.random(1, 1000));

  test('follows mulberry32, whose first numbers from seed 1 are 0.6270, 0.0027 and 0.5274', async () => {
    expect((await run(game([onFlag(roll, roll, roll)]), start(1))).said).toEqual(['628', '3', '528']);
  });

  test('is not used up by clones', async () => {
    expect((await run(game([onFlag(b.cloneMyself, roll)]), start(1))).said).toEqual(['628']);
  });

  test('changes with the seed', async () => {
    const project = game([onFlag(roll)]);
    await run(project, start(1));
    expect((await host.play(project, { ...recipe(start(1)), seed: 2 })).result.said).toEqual(['735']);
  });
});

describe('input', () => {
  test('holding right for 10 frames moves 80', async () => {
    const project = game([onFlag(b.forever(b.when(b.keyPressed('right arrow'), b.changeX(8))))]);
    const input = [
      { frame: 5, key: 'ArrowRight', isDown: true },
      { frame: 15, key: 'ArrowRight', isDown: false },
    ];
    expect((await box(project, start(30, input))).x).toBe(80);
  });

  test('a click reaches the sprite under it and no other', async () => {
    const project = game([[block('event_whenthisspriteclicked'), say(block('sensing_mousey'))]], {
      sprite: { x: 100, y: 50 },
    });
    const press = (x: number, y: number) => start(2, [{ frame: 1, x, y, isDown: true }]);
    expect((await run(project, press(100, 60))).said).toEqual(['60']);
    expect((await run(project, press(100, -60))).said).toEqual([]);
  });

  test('events of a step with no frames apply at once', async () => {
    const project = game([onFlag(b.forever(b.when(b.keyPressed('a'), b.changeX(1))))]);
    expect((await box(project, start(3), goOn(0, [{ frame: 0, key: 'a', isDown: true }]), goOn(4))).x).toBe(4);
  });

  const quiz = game([onFlag(b.wait(0.1), b.ask('Name?'), say(block('sensing_answer')))]);

  test('a question waits for its answer', async () => {
    expect((await run(quiz, start(10))).question).toEqual({ target: 'Box', text: 'Name?' });
    const answered = await run(quiz, start(10), goOn(1, [{ frame: 0, answer: 'Ada' }]));
    expect(answered.said).toEqual(['Ada']);
    expect(answered.question).toBeUndefined();
  });

  test('an answer that comes before its question gets a note', async () => {
    const { notes } = await run(quiz, start(10, [{ frame: 0, answer: 'Ada' }]));
    expect(notes.map((note) => note.kind)).toEqual(['unasked-answer']);
  });
});

test('a click in a picture’s pixels, and so outside the stage, gets a note', async () => {
  const notesOn = async (x: number, y: number) =>
    (await run(game([]), start(2, [{ frame: 0, x, y, isDown: true }]))).notes.map((note) => note.kind);
  expect([await notesOn(239, -179), await notesOn(240, 0), await notesOn(100, 300)]).toEqual([
    [],
    ['off-stage'],
    ['off-stage'],
  ]);
});

describe('sounds', () => {
  const untilDone = b.sound('sound_playuntildone', 'beep');

  test('last as long as their bytes say', async () => {
    expect(await run(game([onFlag(untilDone, say(timer), untilDone)]), start(40))).toMatchObject({
      said: ['1.023'],
      sounds: [{ target: 'Box', sound: 'beep', times: 2, firstFrame: 0 }],
    });
  });

  test('take half as long an octave up', async () => {
    const octaveUp = block('sound_seteffectto', { VALUE: 120 }, { EFFECT: 'PITCH' });
    const project = game([onFlag(octaveUp, block('sensing_resettimer'), untilDone, say(timer))]);
    expect((await run(project, start(40))).said).toEqual(['0.528']);
  });

  test('end when all sounds are stopped', async () => {
    const project = game([onFlag(untilDone, say(timer)), onFlag(b.wait(0.09), block('sound_stopallsounds'))]);
    expect((await run(project, start(10))).said).toEqual(['0.132']);
  });

  test('are not unzipped when no script waits for them', async () => {
    const { json, assets } = game([onFlag(b.sound('sound_play', 'beep'))]);
    const unread = () => expect.unreachable();
    const { sounds } = await run({ json, assets: new Map([...assets, ['beep.wav', unread]]) }, start(2));
    expect(sounds).toHaveLength(1);
  });
});

describe('a result', () => {
  const cloner = game([onFlag(b.repeat(3, b.cloneMyself)), [block('control_start_as_clone'), b.forever(b.changeX(1))]]);

  test('counts clones and running scripts, and lists clones on request', async () => {
    const result = await run(cloner, start(10));
    expect(result.clones).toEqual({ Box: 3 });
    expect(result.running).toEqual([{ target: 'Box', topBlockId: 'script1', count: 3 }]);
    expect(result.targets).toHaveLength(2);
    const { targets } = (await host.play(cloner, recipe(start(10)), { includeClones: true })).result;
    expect(targets.map((target) => target.clone)).toEqual([false, false, true, true, true]);
  });

  test('shows nothing running after the stop sign', async () => {
    const { clones, running, frames } = await run(cloner, start(10), { kind: 'stop' });
    expect({ clones, running, frames }).toEqual({ clones: {}, running: [], frames: 10 });
  });

  test('of no steps is the project as saved', async () => {
    expect((await box(game([onFlag(b.changeX(5))], { sprite: { x: 12 } }))).x).toBe(12);
  });

  test('survives JSON with odd numbers and names', async () => {
    const divide = (top: number) => block('operator_divide', { NUM1: top, NUM2: 0 });
    const project = game([onFlag(b.set('odd', divide(0)), b.changeX(divide(1)))], {
      ...b.withSettings('{"runtimeOptions":{"fencing":false}}'),
      sprite: { variables: { odd: ['__proto__', 0] } },
    });
    const { notFinite, variables } = JSON.parse(JSON.stringify(await box(project, start(1))));
    expect(notFinite).toEqual({ x: 'Infinity' });
    expect(Object.entries(variables)).toEqual([['__proto__', 'NaN']]);
  });

  test('keeps the first 1,000 things said, and says so', async () => {
    const { said, notes } = await run(game([onFlag(b.forever(say('Hi')))]), start(1200));
    expect(said).toHaveLength(1000);
    expect(notes).toEqual([{ kind: 'cut', message: expect.stringContaining('of 1200') }]);
  });

  test('notes a loop that ran out of passes, but not one that only polls', async () => {
    const counter = game([onFlag(b.forever(b.change('n', 1)))], { sprite: { variables: { n: ['n', 0] } } });
    const { result } = await host.play(counter, { ...recipe(start(3)), ticks: 50 });
    expect(result.targets[1]!.variables.n).toBe('150');
    expect(result.notes).toEqual([{ kind: 'out-of-passes', message: expect.stringContaining('3 of 3 frames') }]);
    expect((await run(game([onFlag(b.forever(b.when(b.keyPressed('a'), say('a'))))]), start(3))).notes).toEqual([]);
  });

  test('treats a cloud variable as a local one', async () => {
    const project = game([onFlag(b.change('best', 2))], { stage: { variables: { best: ['☁ best', 5, true] } } });
    expect((await run(project, start(1))).targets[0]!.variables).toEqual({ '☁ best': '7' });
  });

  test('leaves the project as it was', async () => {
    const project = game([onFlag(b.add('items', 'more'))], { sprite: { lists: { items: ['items', ['one']] } } });
    const before = structuredClone(project.json);
    await run(project, start(2));
    expect((await box(project, start(1))).lists).toEqual({ items: ['one', 'more'] });
    expect(project.json).toEqual(before);
  });

  test('has no backspace characters, which editors drop as they load', async () => {
    expect((await run(game([onFlag(say('a\bb\\b'))]), start(1))).said).toEqual(['ab\\b']);
  });

  test('comes from a script of 10,000 blocks', async () => {
    const project = game([onFlag(...Array.from({ length: 10_000 }, () => b.change('n', 1)))], {
      sprite: { variables: { n: ['n', 0] } },
    });
    expect((await box(project, start(1))).variables.n).toBe('10000');
  });
});

describe('continuing', () => {
  const busy = () =>
    game([
      onFlag(b.forever(b.changeX(b.random(-9, 9)), b.when(b.keyPressed('a'), b.cloneMyself))),
      onFlag(b.forever(b.sound('sound_playuntildone', 'beep'), b.add('log', timer))),
      onFlag(b.forever(block('looks_sayforsecs', { MESSAGE: b.random(1, 99), SECS: 0.2 }), b.add('log', timer))),
      onFlag(b.forever(b.ask('Go?'), b.add('log', block('sensing_answer')), b.add('log', timer))),
    ]);

  test('in pieces, replaying the pieces and playing straight through all end alike', async () => {
    const piece = fc.record({ frames: fc.integer({ min: 1, max: 25 }), isDown: fc.boolean(), answer: fc.string() });
    const property = fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 4 }), async (pieces) => {
      const project = busy();
      const options = { includeClones: true, picture: { format: 'png', monitors: true } } as const;
      const steps = [start(0)];
      const whole: InputEvent[] = [];
      let total = 0;
      let continued;
      for (const { frames, isDown, answer } of pieces) {
        const input = (frame: number) => [
          { frame, key: 'a', isDown },
          { frame, answer },
        ];
        steps.push(goOn(frames, input(0)));
        whole.push(...input(total));
        total += frames;
        continued = await host.play(project, recipe(...steps), options);
      }
      expect(await host.play(busy(), recipe(...steps), options)).toEqual(continued);
      const straight = await host.play(project, recipe(start(total, whole)), options);
      expect(straight.result.targets).toEqual(continued!.result.targets);
      expect(continued!.result).toMatchObject({ frames: pieces.at(-1)!.frames, totalFrames: total });
    });
    await fc.assert(property, { seed: 1, numRuns: 10 });
  });

  test('a recipe that departs from the last one starts again', async () => {
    const project = game([onFlag(b.forever(b.changeX(1)))]);
    await run(project, start(5), goOn(5));
    expect((await box(project, start(5), goOn(2))).x).toBe(7);
    expect((await box(project, start(5))).x).toBe(5);
  });
});
