import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { describe, expect, it } from 'vitest';
import { faultOfForm, planScenario, readScenarios, staleLines } from '../../src/playtest/scenarios/index.ts';
import { under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { folderOf } from '../support/pages.ts';
import { agentIn } from '../support/tools.ts';

/** A file with one scenario, whose own lines start at 4. */
const rubric = (...lines: string[]) =>
  ['version: 2', 'scenarios:', '  - name: one', ...lines.map((line) => `    ${line}`), ''].join('\n');
const scenarioIn = (text: string) => readScenarios('r.yaml', Buffer.from(text))[0]!;

/** The sprite goes to x 7, and the variable grows by 1 when space is pressed. */
const game = (sprite: string, variable: string, { isPrivate = false, x = 7 } = {}) => ({
  'stage/main.js': isPrivate ? '' : `let ${variable} = 0;`,
  [`sprites/${sprite}/main.js`]: `${isPrivate ? `let ${variable} = 0;` : ''}
    onFlag(() => { setX(${x}); });
    onKey("space", () => { ${variable} += 1; });`,
});
const SCORES = rubric(
  'steps:',
  '  - frames: 2',
  '  - { setup: { score: 9 }, input: [{ frame: 1, key: space, click: true }], frames: 5 }',
  'expect: [Player.x == 7, variable("score") == 10, sprite("Player").x == 7]',
);

async function graded(text: string, pupils: Record<string, Record<string, string>>, files = {}) {
  const work = Object.entries(pupils).map(([name, project]) => under(`class/${name}`, project));
  const folder = tempFolder(Object.assign({ 'r.yaml': text }, files, ...work));
  const result = await agentIn(folder)('test', { path: 'class', tests: 'r.yaml', csv: 'g.csv', junit: 'g.xml' });
  const report = (name: string) => readFileSync(join(folder, name), 'utf8');
  return { ...result, rows: report('g.csv').split('\r\n').slice(1, -1), xml: report('g.xml') };
}

describe('a slip in a rubric', () => {
  it.each([
    [['expect: variable("score") = 0'], 4, 'Compare with =='],
    [
      ['expect: score == 0', 'hold: rigth arrow'],
      5,
      '"hold" has the unknown key "rigth arrow". Did you mean "right arrow"?',
    ],
    [['expect:', '  - score == 0', '  - Cat.x > 0 && sayd("hi")'], 6, 'Did you mean "said"?'],
    [['expect: Cat.toching(Dog)'], 4, 'Did you mean "touching"?'],
    [['expect: sprite(1).x > 0'], 4, 'in quotes'],
    [['frames: 3', 'until: score + 1'], 5, 'neither true nor false'],
    [['expect: score == 0', 'setup:', '  score: 1', '  Cat.x: left'], 7, 'Give a number'],
    [['expect: score == 0', 'input:', '  - { frame: 0, key: a }', '  - { frame: 99, key: b }'], 7, 'is at frame 99'],
    [['frames: 3'], 3, 'It expects nothing'],
  ])('is found with no project: %j', (lines, line, message) => {
    expect(faultOfForm(scenarioIn(rubric(...lines)))).toMatchObject({
      line,
      message: expect.stringContaining(message),
    });
  });

  it('is never a name that some project could have', () => {
    const text = rubric(
      'setup: { items: [1], Cat.bag: [2], Cat.costume: walk, backdrop: sea, broadcast: go, Cat.lives: 3 }',
      'input: [{ key: a, while: Bug.clones.nearest(Cat).x > sprite("Red Car").x }]',
      'expect:',
      '  - items.contains(1) && Cat.bag.item(1) == 2 && list("a b").length > 0 && isShown(score)',
      '  - area(2) > Cat.reach()',
      '  - sent("go") && Cat.played("pop") && Cat.costume == "walk" && backdrop == "sea"',
      '  - Cat.touching("Dog") && Bug.clones.some(b => b.speed > Cat.variable("top speed"))',
    );
    expect(faultOfForm(scenarioIn(text))).toBeUndefined();
  });

  it('is refused with all the others, and no report is written', async () => {
    const text = `${rubric('expect: variable("score") = 0')}  - { name: two, hold: rigth arrow, expect: score == 0 }`;
    const folder = tempFolder({ 'r.yaml': text, ...under('class/ann', game('Player', 'score')) });
    await expect(agentIn(folder)('test', { path: 'class', tests: 'r.yaml', csv: 'g.csv' })).rejects.toMatchObject({
      code: 'E_SCENARIO',
      message: expect.stringMatching(/^r.yaml:4: .*==\.\nr.yaml:5: .*"right arrow"\?\nNothing was graded/),
    });
    expect(existsSync(join(folder, 'g.csv'))).toBe(false);
  });

  it('is none where a project of the class makes sense of it', async () => {
    const text = rubric('setup: { time: 4 }', 'expect: time == 4');
    expect(await graded(text, { ann: game('Player', 'time') })).toMatchObject({ passed: true });
  });
});

describe("pupils' own names", () => {
  const pupils = {
    ann: game('PLAYER', 'Score'),
    bob: game('Sprite1', 'score'),
    cai: game('小猫', '得分'),
    dan: game('Player', 'score', { x: 8 }),
    eve: game('Player', 'score', { isPrivate: true }),
  };

  it('leave a scenario not checked, which every report tells from failed', async () => {
    const { text, rows, xml, ...data } = await graded(SCORES, pupils);
    expect(text).toContain('0/1  ?  bob\n    could not be checked: no sprite "Player"; it has "Sprite1"\n');
    expect(text).toContain('0/1  x  dan');
    expect(text).toContain('"score" is for the sprite "Player" only. Write sprite("Player").variable("score")');
    expect(rows.slice(0, 4)).toEqual([
      '"ann",1,1,"pass","",0,""',
      '"bob",0,1,"not checked","could not be checked: no sprite ""Player""; it has ""Sprite1""",1,""',
      '"cai",0,1,"not checked","could not be checked: no variable or list ""score""; it has ""得分""",1,""',
      expect.stringMatching(/^"dan",0,1,"fail",.*,0,""$/),
    ]);
    const document = parseDocument(xml, { xmlMode: true });
    const tags = (name: string) => DomUtils.getElementsByTagName(name, document);
    expect(tags('testsuites')[0]!.attribs).toEqual({ tests: '5', failures: '1', errors: '3' });
    expect([tags('failure').length, tags('error').length]).toEqual([1, 3]);
    expect(data).toMatchObject({ passed: false, failed: 4, unchecked: 3 });
    expect(data.projects[1].scenarios[0].failure.unchecked).toBe(true);
    expect(data.projects[3].scenarios[0].failure.unchecked).toBeUndefined();
  });

  it('are accepted where the file lists them, and a wrong game still fails', async () => {
    const { rows } = await graded(`${SCORES}names: { Player: [sprite1, 小猫], score: 得分 }`, pupils);
    expect(rows.map((row: string) => row.split(',')[3])).toEqual(['"pass"', '"pass"', '"pass"', '"fail"', '"pass"']);
  });

  it('cast doubt on a name that no project has', async () => {
    const { text } = await graded(rubric('expect: scor == 0'), { ann: pupils.ann });
    expect(text).toContain('0 passed, 1 not checked. Are its names spelt right?');
  });

  const planned = (condition: string, files: Record<string, string>, names = '') =>
    planScenario(scenarioIn(rubric(`expect: ${condition}`) + names), folderOf(files));

  it("give way to the scenario's own name, and are not guessed between", () => {
    const stage = (page: string) => ({ 'stage/main.js': page });
    const { steps } = planned('score == 0', stage('let points = 0; let Score = 0;'), 'names: { score: points }');
    expect(JSON.stringify(steps)).toContain('"Score"');
    expect(planned('score == 0', stage('let Score = 0; let SCORE = 0;')).fault).toBeDefined();
    const twice = { 'sprites/A/main.js': 'let score = 0;', 'sprites/B/main.js': 'let score = 0;' };
    expect(planned('score == 0', twice, 'names: { score: points }').fault).toBeDefined();
  });

  it('lead to the place of a variable that is elsewhere', () => {
    expect(planned('variable("score") == 0', pupils.eve).fault!.message).toContain(
      'Write sprite("Player").variable("score").',
    );
    expect(planned('Player.variable("score") == 0', pupils.dan).fault!.message).toContain(
      'is for all sprites. Write variable("score").',
    );
  });

  it('in another letter case are missed once they are renamed', () => {
    const [before, after] = [folderOf(game('Player', 'Score')), folderOf(game('Player', 'points'))];
    expect(staleLines(Buffer.from(rubric('expect: score == 0')), before, after)).toEqual([4]);
  });

  it('must be listed as names', () => {
    expect(() => scenarioIn(`${rubric()}names:\n  Player: { a: b }`)).toThrow(
      /r.yaml:5:.*Player: expected the other names/,
    );
  });
});

describe('a folder of homework', () => {
  it('has its files that were not graded named, but for scenarios, reports and clutter', async () => {
    const names = ['.dot.sb3', 'dl.sb3.zip', 'noext', 'old.csv', 'r.yml', 'Thumbs.db', '.DS_Store', '__MACOSX/._a.sb3'];
    const files = under('class', Object.fromEntries(names.map((name) => [name, ''])));
    const { text, notGraded } = await graded(SCORES, { ann: game('Player', 'score') }, files);
    expect(notGraded).toEqual(['.dot.sb3', 'dl.sb3.zip', 'noext']);
    expect(text).toContain('Not graded: ".dot.sb3", "dl.sb3.zip", "noext".');
    expect((await graded(SCORES, {}, files)).text).toContain('"dl.sb3.zip"');
  });

  it('is "." from inside', async () => {
    const agent = agentIn(tempFolder({ 'r.yaml': SCORES, ...under('ann', game('Player', 'score')) }));
    await expect(agent('test', { tests: 'r.yaml' })).rejects.toThrow('give "." as the path');
    expect(await agent('test', { path: '.', tests: 'r.yaml' })).toMatchObject({ passed: true, total: 1 });
  });
});
