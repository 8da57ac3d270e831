// The words of conditions about a Godot game.
import type { AnyNode, MemberExpression } from 'acorn';
import { lazy, remembered } from '../../base/lazy.ts';
import { suggest } from '../../base/nearest.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import type { GodotProject } from '../../engines/godot/project.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { apply } from '../conditions/calls.ts';
import type { Dialect } from '../conditions/dialect.ts';
import { OF_UNKNOWN } from '../conditions/members.ts';
import type { Scope } from '../conditions/names.ts';
import type { Parser } from '../conditions/parser.ts';
import { byName, node, term, type Kind, type Term, type Use, type Word } from '../conditions/term.ts';
import { arrayOf, typed, UNKNOWN } from '../conditions/types.ts';
import { FUNCTIONS } from '../conditions/vocabulary.ts';
import { keyOf, sharedFields, withBuiltIn } from './devices.ts';

const SHARED = /^(before|Number|String|frame|time|join|lengthOf|contains|abs|floor|ceiling|sqrt|round)$/;
const BARE = ['frame', 'time'];
/** Any other method might change the game. */
const ONLY_ASKS = /^((is|has|get|can)_\w+|length|length_squared|angle|normalized|abs)$/;

const part = (whole: Expression, key: string, written = '', isDeclared = false) =>
  node('part', { ...whole, text: undefined }, literal(key), literal(written), literal(isDeclared));

/** reading.gd has a method for each of these words, but for those that the runner itself knows. */
const asked = (...words: string[]) => part(node('game'), JSON.stringify(words));

const open = (expression: Expression): Term => ({ ...typed(UNKNOWN, 'part'), expression });
const known = (usage: string, kind: Kind, argsOf = (use: Use) => use.args.map((_, at) => use.text(at))): Word<void> => [
  usage,
  (use) => ({ kind, expression: asked(usage.split('(')[0]!, ...argsOf(use)) }),
];

const lengthOf = ({ expression }: Term) => part(expression, 'length', expression.text);
const holds = (usage: string): Word<Term> => [
  usage,
  (use, { expression }) => term('boolean', 'holds', expression, use.value(0)),
];

/** JavaScript's methods, and GDScript's names for the commonest. */
const METHODS = new Map([
  ...[...OF_UNKNOWN].filter(([name]) => !/^(item|itemNumber|contents|keys|values|entries|get|length)$/.test(name)),
  ...(['keys', 'values'] as const).map(
    (op) => [op, [`${op}()`, (_, owner) => typed(arrayOf(UNKNOWN), op, owner.expression)] as Word<Term>] as const,
  ),
  ['begins_with', OF_UNKNOWN.get('startsWith')!],
  ['ends_with', OF_UNKNOWN.get('endsWith')!],
  ...byName<Term>([
    ...['has(item)', 'includes(item)', 'contains(item)'].map(holds),
    ['size()', (_, owner) => ({ kind: 'count', expression: lengthOf(owner) })],
    ['is_empty()', (_, owner) => term('boolean', '==', lengthOf(owner), literal(0))],
    ['distance_to(position)', (use, owner) => term('value', 'distance', owner.expression, use.value(0))],
  ]),
]);

function dialectOf(project: GodotProject): Dialect {
  const declared = lazy(() => project.inScripts(/\b(?:var|const|func)\s+([\p{ID_Continue}]+)/gu));
  const actions = lazy(() => withBuiltIn([...project.actions, ...project.inScripts(/\badd_action\(\s*&?"([^"]+)"/g)]));
  const groups = lazy(() => {
    const texts = ['project.godot', ...project.scenes.filter((it) => it.endsWith('.tscn'))].map(project.text);
    const inScenes = texts.flatMap((text) =>
      [...text.matchAll(/\bgroups=\[([^\]]*)\]/g)].flatMap(([, list]) => list!.match(/(?<=")[^",]+(?=")/g) ?? []),
    );
    return [
      ...inScenes,
      ...project.section('global_group').map(([name]) => name),
      ...project.inScripts(/add_to_group\(\s*&?["']([^"']+)/g),
    ];
  });
  function group(use: Use): Term {
    const name = use.text(0);
    // A script may make a group's name as it runs.
    const isCertain = project.inScripts(/(add_to_group)\((?!\s*&?["'][^"']*["']\s*[,)])/g).length === 0;
    if (isCertain && !groups().includes(name) && project.isAllText)
      use.fail(`There is no group ${JSON.stringify(name)}. ${suggest(name, groups())}`);
    return { ...typed(arrayOf(UNKNOWN), 'part'), expression: asked('group', name) };
  }
  const words = new Map([
    ...byName<void>([
      ['node(path)', (use) => open(asked('node', use.text(0)))],
      ['group(name)', group],
      known('emitted(signal, path?)', 'count'),
      known('pressed(action)', 'boolean', (use) => [use.choice(0, 'action', actions())]),
      known('paused()', 'boolean'),
      known('errors()', 'count'),
      known('quit()', 'boolean'),
      [
        'scene()',
        () => ({
          kind: 'text',
          expression: asked('scene'),
          choices: { noun: 'scene', names: ['', ...project.scenes] },
        }),
      ],
    ]),
    ...[...FUNCTIONS].filter(([name]) => SHARED.test(name)),
  ]);

  function member(
    parser: Parser,
    { object, property }: MemberExpression,
    owner: Term,
    name: string,
    args?: AnyNode[],
  ): Term {
    const written = parser.textOf(object);
    if (!name) return typed(UNKNOWN, 'index', owner.expression, parser.primitive(property));
    if (!args) return open(part(owner.expression, name, written, declared().includes(name)));
    if (METHODS.has(name)) return apply(parser, METHODS.get(name)!, args, owner);
    if (!ONLY_ASKS.test(name))
      parser.fail(
        `A condition changes nothing, so it calls only methods named is_…, has_…, get_… or can_…, and not ${name}.`,
      );
    const given = args.map((it) => {
      const { op, value } = parser.term(it).expression;
      return op === 'literal' ? value : parser.fail(`Give ${name} only numbers, texts, true and false, written out.`);
    });
    return open(part(owner.expression, JSON.stringify([name, ...given]), written, declared().includes(name)));
  }

  return {
    frameRate: project.frameRate,
    member,
    identifier(parser, name) {
      if (project.autoloads.has(name)) return open(asked('autoload', name));
      if (BARE.includes(name)) return apply(parser, words.get(name)!, [], undefined);
      if (words.has(name)) parser.fail(`Write ${words.get(name)![0]}, with brackets.`);
      const autoloads = [...project.autoloads.keys()];
      const forms = `For a node, write node("${name}"), and for a variable of the scene's root, node(".").${name}.`;
      return parser.fail(
        `There is no autoload ${JSON.stringify(name)}. ${autoloads.length ? `${suggest(name, autoloads)} ` : ''}${forms}`,
      );
    },
    call: (parser, name, args) =>
      apply(
        parser,
        words.get(name) ??
          parser.fail(`There is no function ${JSON.stringify(name)} in conditions. ${suggest(name, words.keys())}`),
        args,
        undefined,
      ),
    setting(parser, { expression }, value) {
      const path = pathOf(expression);
      if (path && path.length > 1 && !path.at(-1)!.startsWith('['))
        return { place: { ...expression, source: expression.text }, value };
      return parser.fail(
        'A setup sets a property of a node or an autoload, such as node("Player").position.x or Game.lives.',
      );
    },
    event: (written, fail) => sharedFields(written, actions(), fail),
    keyOf: (key, fail) => keyOf(key, actions(), fail),
  };
}

/** The keys that lead from the game to a part, if nothing else comes between. */
export function pathOf({ op, args }: Expression): string[] | undefined {
  if (op === 'game') return [];
  const before = op === 'part' ? pathOf(args[0]!) : undefined;
  return before && [...before, String(args[1]!.value)];
}

const emptyProject = lazy(() => Snapshot.ofFiles(new Map([['stage/main.js', () => new Uint8Array()]])));

export const scopeOf = remembered((project: GodotProject): Scope => ({
  dialect: dialectOf(project),
  get project() {
    return emptyProject().project;
  },
  get pageIndex() {
    return emptyProject().pageIndex;
  },
  get state() {
    return emptyProject().state;
  },
}));
