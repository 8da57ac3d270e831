import { afterAll, describe, expect, it } from 'vitest';
import { planStep } from '../../src/playtest/conditions/step.ts';
import { planScenario, playPlan, readScenarios, writeScenario } from '../../src/playtest/scenarios/index.ts';
import { FastHost, type Recipe } from '../../src/runner/index.ts';
import { APPLES } from '../support/apples.ts';
import { folderOf } from '../support/pages.ts';

const host = new FastHost();
afterAll(() => host.close());
const apples = folderOf(APPLES);

const read = (text: string) => readScenarios('tests/a.yaml', Buffer.from(text));
const plansOf = (text: string) => read(text).map((scenario) => planScenario(scenario, apples));
/** A file with one scenario, whose own lines start at 4. */
const scenario = (...lines: string[]) =>
  ['version: 2', 'scenarios:', '  - name: one', ...lines.map((line) => `    ${line}`)].join('\n');
const failureOf = async (...lines: string[]) => (await playPlan(host, apples, plansOf(scenario(...lines))[0]!)).failure;

describe('a file of scenarios', () => {
  it('reads the same with a BOM and CRLF', () => {
    const text = scenario('frames: 3', 'expect: |', '  score == 0 &&', '  Basket.x == 0');
    expect(plansOf(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(plansOf(text));
  });

  it.each([
    [scenario('expcet: score == 0'), /a.yaml:4:5: error: There is no key "expcet" here. Did you mean "expect"\?/],
    [scenario('steps:', '  - frames: 1', '  - secnds: 1'), /a.yaml:6:.*Did you mean "seconds"/],
    [scenario('frames: soon'), /a.yaml:4:.*frames: .*expected number/],
    [scenario('expect: !Basket.visible'), /a.yaml:4:.*in quotes/],
    [scenario('expect: ! Basket.visible'), /a.yaml:4:.*in quotes/],
    [scenario('expect: said("Score: 1") == said("a: b")'), /a.yaml:4:.*in quotes/],
    [scenario('expect: score == 0', 'expect: score == 1'), /a.yaml:5:.*unique/],
    [scenario('frames: 1', 'steps: [{}]'), /a.yaml:4:.*belongs in one of them/],
    [`${scenario()}\n  - name: one`, /a.yaml:4:.*Two scenarios are named "one"/],
    ['scenarios: []', /"version" is missing/],
    ['version: 3\nscenarios: []', /a newer gandi-studio/],
    ['', /Start the file with/],
  ])('is refused with the line at fault (%#)', (text, message) => {
    expect(() => read(text)).toThrow(
      expect.objectContaining({ code: 'E_SCENARIO', message: expect.stringMatching(message) }),
    );
  });
});

describe('a scenario', () => {
  it('plays its steps in turn, and lets go of held keys', async () => {
    const steps = [
      'steps:',
      '  - { hold: right arrow, frames: 5, expect: Basket.x == 40 }',
      '  - { frames: 5, expect: Basket.x == 40 }',
    ];
    expect(
      await failureOf(...steps, '  - { stop: true, expect: "!running()" }', 'expect: frame == 10'),
    ).toBeUndefined();
  });

  it('fails at the first frame that breaks a rule of the whole run', async () => {
    const steps = ['steps:', '  - frames: 5', '  - { hold: right arrow, frames: 50 }', '  - expect: score == 9'];
    expect(await failureOf('always: Basket.x < 20', 'eventually: score == 9', ...steps)).toMatchObject({
      line: 4,
      frame: 8,
      parts: [{ text: 'Basket.x', value: 24 }],
    });
  });

  it('may see an eventually come true in any step, and fails if none does', async () => {
    const steps = ['steps:', '  - frames: 5', '  - { hold: right arrow, frames: 5 }'];
    expect(await failureOf('eventually: Basket.x == 16', ...steps)).toBeUndefined();
    expect(await failureOf('eventually: Basket.x == 17', ...steps)).toMatchObject({ line: 4, frame: 10 });
  });

  it('names the first seed that fails', async () => {
    const x = async (seed: number) =>
      (await failureOf(`seeds: [${seed}]`, 'expect: Apple.clones.oldest().x > 999'))!.parts![0]!.value;
    expect(await failureOf('seeds: 5', `expect: Apple.clones.oldest().x != ${await x(3)}`)).toMatchObject({ seed: 3 });
  });

  it.each([
    [['frames: 5'], 3, 'It expects nothing'],
    [['expect:', '  - score == 0', '  - scor == 0'], 6, 'Did you mean "score"?'],
    [['frames: 5', 'until: score == 9'], 5, 'had not come true after 5 frames'],
    [['frames: 0', 'never: score == 9'], 5, 'was never checked'],
  ])('fails where it proves nothing: %j', async (lines, line, message) => {
    expect(await failureOf(...lines)).toMatchObject({ line, message: expect.stringContaining(message) });
  });

  it('written from a recipe, reads back as that recipe', () => {
    const input = [
      { frame: 1, key: 'space', click: true },
      { frame: 2, x: 5, y: -5 },
      { frame: 3, answer: '007' },
      { key: 'left arrow', while: '!(Basket.x < 0)' },
      { x: 'Basket.x', y: 0, click: true, when: 'score == 1', once: true },
    ];
    const recipe: Recipe = {
      seed: 9,
      ticks: 50,
      steps: [
        planStep({ greenFlag: true, frames: 9, input, setup: { score: 2, 'Basket.x': 5 } }, apples),
        planStep({ greenFlag: false, frames: 9, until: 'Basket.x == -3' }, apples),
      ],
    };
    const text = writeScenario('a: "b"', recipe, { expect: ['!(score == 1)'], never: [] });
    const [plan] = plansOf(text);
    expect(text).toContain('- { frame: 1, key: space, isDown: true }');
    expect(plan).toMatchObject({ name: 'a: "b"', seeds: [9], ticks: 50 });
    // The click is written as its two halves, which moves the later events' numbers on.
    const unnumbered = (steps: unknown) =>
      JSON.stringify(steps, (key, value) => (key === 'number' || key === 'checks' ? undefined : value));
    expect(unnumbered(plan!.steps)).toBe(unnumbered(recipe.steps));
    expect(plan!.expectations.map(({ condition }) => condition)).toEqual(['Basket.x == -3', '!(score == 1)']);
  });
});
