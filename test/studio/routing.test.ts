import { describe, expect, test } from 'vitest';
import { HOOKS } from '../../src/studio/hooks.ts';
import { loadKnowledge } from '../../src/studio/knowledge/index.ts';
import { route, type Request } from '../../src/studio/routing/index.ts';
import {
  gatesFor,
  MODES,
  SUBSYSTEMS,
  USUAL_SPECIALISTS,
  WORKFLOWS,
  type EngineId,
  type Language,
  type Mode,
} from '../../src/studio/terms.ts';
import { tempFolder } from '../support/folders.ts';

const knowledge = loadKnowledge(import.meta.dirname);
const PROJECTS: [EngineId, Language[]][] = [
  ['scratch', ['scratch']],
  ['godot', ['gdscript']],
  ['godot', ['csharp']],
  ['godot', ['cpp']],
  ['unity', ['csharp']],
  ['unreal', ['cpp']],
  ['unreal', ['blueprint']],
];

const teamFor = (request: Request, engine: EngineId, languages: Language[], mode: Mode = 'lean', known = knowledge) =>
  route(request, { engine, languages }, mode, known).team.map(({ role }) => role);

describe('over every workflow, project, mode and topic', () => {
  const topics: Request[] = [
    {},
    ...SUBSYSTEMS.map((subsystem) => ({ subsystem })),
    ...[...knowledge.roles, ...knowledge.skills].flatMap(({ keywords }) =>
      keywords ? { goal: `Work on the ${keywords[0]}` } : [],
    ),
  ];
  const routes = PROJECTS.flatMap(([engine, languages]) =>
    WORKFLOWS.flatMap((workflow) =>
      MODES.flatMap((mode) =>
        topics.map((topic) => ({
          engine,
          languages,
          mode,
          ...route({ workflow, ...topic }, { engine, languages }, mode, knowledge),
        })),
      ),
    ),
  );

  test('every role and skill is chosen by some route', () => {
    const chosen = new Set(routes.flatMap(({ team, skills }) => [...team.map(({ role }) => role), ...skills]));
    expect(
      [...knowledge.roles, ...knowledge.skills].map(({ name }) => name).filter((name) => !chosen.has(name)),
    ).toEqual([]);
  });

  test('a team has at most six, someone to do the work, and a verifier and a director just when a gate needs them', () => {
    const unsound = routes.filter(({ team, workflow, mode }) => {
      const has = (wanted: string) => team.some(({ duty }) => duty === wanted);
      const gates = gatesFor(workflow, mode);
      return (
        team.length > 6 ||
        has('specialist') === (workflow === 'review') ||
        has('verifier') !== gates.includes('verifier-pass') ||
        has('director') !== gates.includes('director-pass')
      );
    });
    expect(unsound.slice(0, 3)).toEqual([]);
  });

  test("no project gets another engine's or language's specialist", () => {
    const PREFIXES = { scratch: /^scratch-/, godot: /^godot-/, unity: /^unity-/, unreal: /^(unreal|ue)-/ };
    const misplaced = routes.filter(({ engine, languages, team }) =>
      team.some(
        ({ role }) =>
          (/^(scratch|godot|unity|unreal|ue)-/.test(role) && !PREFIXES[engine].test(role)) ||
          (role === 'godot-csharp-specialist' && languages[0] !== 'csharp'),
      ),
    );
    expect(misplaced.slice(0, 3)).toEqual([]);
  });
});

test('routes are sensible', () => {
  expect(teamFor({ category: 'bug' }, 'unity', ['csharp'])).toEqual(['unity-specialist', 'qa-lead']);
  expect(teamFor({ category: 'bug', subsystem: 'animation' }, 'godot', ['gdscript'])).toEqual([
    'godot-gdscript-specialist',
    'technical-artist',
    'qa-lead',
  ]);
  expect(teamFor({ category: 'bug', goal: '玩家偶发双跳' }, 'scratch', ['scratch'])).toEqual([
    'scratch-specialist',
    'gameplay-programmer',
    'qa-lead',
  ]);
  expect(teamFor({ category: 'feature', files: ['Player.cs'] }, 'godot', ['gdscript', 'csharp'], 'solo')).toEqual([
    'godot-csharp-specialist',
  ]);
  expect(teamFor({ category: 'design', goal: 'Prices in the shop' }, 'unreal', ['cpp'], 'solo')).toEqual([
    'economy-designer',
  ]);
});

test.each([
  ['Hide the latency in co-op', 'network-programmer'],
  ['Add a colourblind mode', 'accessibility-specialist'],
  ['Add a color-blind mode', 'accessibility-specialist'],
  ['Saving and loading', 'engine-programmer'],
  ['角色在斜坡上会抖动并且穿墙', 'gameplay-programmer'],
  ['Enemies stop chasing', 'ai-programmer'],
  ['The running hero gets stuck on ledges', 'gameplay-programmer'],
])('with nobody chosen, "%s" finds %s', (goal, role) => {
  for (const category of ['feature', 'bug'] as const)
    expect(teamFor({ category, goal }, 'godot', ['gdscript'])[1]).toBe(role);
});

test("the caller's choice comes before the goal's words, in every mode", () => {
  const request = { goal: 'The menu stutters', specialists: ['Network-Programmer'] };
  expect(MODES.map((mode) => teamFor(request, 'scratch', ['scratch'], mode))).toEqual([
    ['network-programmer'],
    ['scratch-specialist', 'network-programmer', 'qa-lead'],
    ['lead-programmer', 'scratch-specialist', 'network-programmer', 'qa-lead', 'technical-director'],
  ]);
  for (const name of Object.keys(USUAL_SPECIALISTS))
    expect(teamFor({ specialists: [name] }, 'unity', ['csharp'])).toContain(name);
  for (const name of ['qa-lead', 'unity-specialist'])
    expect(() => teamFor({ specialists: [name] }, 'scratch', ['scratch'])).toThrow(/Choose from.*ai-programmer/);
});

test.each(['3', '4.6'])('Godot %s gets the skill for its version alone', (version) => {
  const { skills } = route({}, { engine: 'godot', version, languages: ['gdscript'] }, 'solo', knowledge);
  expect(skills.filter((name) => name.startsWith('godot'))).toEqual([`godot-${version[0]}`]);
});

test('all the names that users know are there', () => {
  const names = (entries: { name: string; aliases: string[] }[]) =>
    entries.flatMap(({ name, aliases }) => [name, ...aliases]);
  expect(knowledge.roles.filter(({ name }) => !name.startsWith('scratch-'))).toHaveLength(49);
  expect([knowledge.rules.length, Object.keys(HOOKS).length]).toEqual([11, 12]);
  expect(new Set(names(knowledge.skills)).size).toBe(names(knowledge.skills).length);
  expect([knowledge.skill('hotfix').name, knowledge.template('hud-design').name]).toEqual(['debug', 'ux-spec']);
});

test('no role asks permission, and none pads', () => {
  expect(knowledge.roles.filter((role) => /permission|may i\b/i.test(role.text()) || role.text().length > 600)).toEqual(
    [],
  );
});

test.each(['player.gd', 'Source/Game/Hero.cpp', 'Assets/Scripts/Hero.cs', 'sprites/Cat/main.js'])(
  '%s has the rule for gameplay code',
  (file) => {
    expect(knowledge.rulesFor([file]).map(({ name }) => name)).toContain('gameplay-code');
  },
);

test('a project overrides a role, adds one, and points at a pool', () => {
  const own = loadKnowledge(
    tempFolder({
      '.dsh/game-studio/agents/qa-lead.md': '\ufeffBe strict about cats.\r\n',
      '.dsh/game-studio/agents/cat-expert.md':
        '---\r\ndescription: Knows cats\r\nkeywords: [cat]\r\n---\r\nYou know cats.',
      '.dsh/game-studio/pool': 'vendor/studio\n',
      'vendor/studio/.claude/skills/purring/SKILL.md':
        '---\nname: purring\ndescription: Purr\nallowed-tools: Read\n---\nPurr.',
    }),
  );
  expect(teamFor({ category: 'feature', goal: 'Add a cat' }, 'scratch', ['scratch'], 'lean', own)).toEqual([
    'scratch-specialist',
    'cat-expert',
    'qa-lead',
  ]);
  expect([own.role('qa-lead').text(), own.skill('purring').text()]).toEqual(['Be strict about cats.', 'Purr.']);
  expect(() => loadKnowledge(tempFolder({ '.dsh/game-studio/pool': '..' }))).toThrow('outside');
});
