// What `inspect` says of one name.
import { groupBy } from '../../base/group.ts';
import { contextOf } from '../../map/context.ts';
import { mostUsed, similarNames, thingsNamed } from '../../map/find.ts';
import { mapOf, VERBS, type ProjectMap, type Thing, type Use, type Verb } from '../../map/uses.ts';
import type { Target } from '../../project/model.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { clipped, fitted } from '../core/fit.ts';
import { lines, plural, quote, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';

const ROOM = 4000;
const GUARD_WIDTH = 70;
const LINE_WIDTH = 120;

const HEADINGS: Record<Verb, string> = {
  writes: 'Written',
  sends: 'Sent',
  'may send': 'Perhaps sent, by a name that the game works out,',
  receives: 'Received',
  calls: 'Called',
  clones: 'Cloned',
  uses: 'Used',
  shows: 'Shown or hidden',
  reads: 'Read',
};

/** What it is worth knowing that nobody does. */
const EXPECTED: Partial<Record<Thing['kind'], Verb[]>> = {
  variable: ['writes', 'reads'],
  list: ['writes', 'reads'],
  field: ['writes', 'reads'],
  message: ['sends', 'receives'],
  function: ['calls'],
};

const ownerName = ({ isStage, name }: Target) => (isStage ? 'Stage' : name);

/** What a sprite's own pages do to the rest of the project. */
function doingsOf({ things, syntax }: ProjectMap, target: Target) {
  const shared = mostUsed(things).filter((it) => it.target !== target);
  const done = (verb: Verb) =>
    shared.flatMap(({ name, uses }) =>
      uses.some((use) => use.verb === verb && syntax.pageOf(use.node).target === target) ? name : [],
    );
  return { receives: done('receives'), sends: done('sends'), writes: done('writes'), reads: done('reads') };
}

function describe(snapshot: Snapshot, map: ProjectMap, thing: Thing, only?: Target) {
  const { syntax } = map;
  const { kind, name, label, target, declared } = thing;
  const placed = ({ verb, node }: Use) => {
    const { guards, ...place } = contextOf(syntax, node);
    const { line } = place;
    const guard = guards.findLast((it) => it.line !== line && it.word !== 'after') ?? guards.at(-1);
    const when = guard && guard.line !== line ? `${guard.word} ${clipped(guard.text, GUARD_WIDTH)}` : undefined;
    return { verb, ...place, source: clipped(place.source, LINE_WIDTH), when };
  };
  const isWanted = ({ node }: Use) => !only || (syntax.pageOf(node).target?.name ?? only.name) === only.name;
  const order = ({ node }: Use) => syntax.pages.indexOf(syntax.pageOf(node));
  const uses = thing.uses
    .filter(isWanted)
    .sort((a, b) => order(a) - order(b) || a.node.start - b.node.start)
    .map(placed);
  const home = declared && placed({ verb: 'writes', node: declared });
  const id = declared && kind === 'variable' && (label ?? name);
  const hasSlider = snapshot.project.json.monitors?.some(
    (it) => it.mode === 'slider' && it.params?.VARIABLE === id && (it.spriteName ?? 'Stage') === ownerName(target!),
  );
  return {
    kind,
    name,
    label,
    owner: kind === 'sprite' ? undefined : target && ownerName(target),
    declared: home && { file: home.file, line: home.line, source: home.source },
    hasSlider: hasSlider || undefined,
    does: kind === 'sprite' ? doingsOf(map, target!) : undefined,
    uses: [...new Map(uses.map((it) => [`${it.verb} ${it.file}:${it.line}`, it])).values()],
  };
}

type Described = ReturnType<typeof describe>;

/** How many lines to quote for reads and for the other verbs, how many to give by number, and in how many files. */
const DETAIL = [
  { reads: Infinity, others: Infinity, numbers: Infinity, when: true },
  { reads: 0, others: Infinity, numbers: Infinity, when: true },
  { reads: 0, others: Infinity, numbers: 12, when: true },
  { reads: 0, others: Infinity, numbers: 12, when: false },
  ...[12, 6, 3, 1, 0].map((others) => ({ reads: 0, others, numbers: 12, when: false })),
]
  .map((level) => ({ ...level, files: Infinity }))
  .concat([20, 10, 5, 2].map((files) => ({ reads: 0, others: 1, numbers: 6, when: false, files })));

function usesText(uses: Described['uses'], quoted: number, { numbers, files, when: saysWhen }: (typeof DETAIL)[0]) {
  const byFile = [...groupBy(uses, ({ file }) => file)];
  return byFile.slice(0, files + 1).flatMap(([file, own], place) => {
    if (place === files) return ` … ${plural(byFile.length - files, 'more file')}`;
    const rest = own.slice(quoted).map(({ line }) => line);
    if (!quoted) return ` ${file}:${some(rest, numbers)}`;
    const rows = own.slice(0, quoted).map(({ line, source, script, scriptLine, when }, at) => {
      const isNew = script && scriptLine !== line && scriptLine !== own[at - 1]?.scriptLine;
      const facts = [isNew && `in ${script}`, saysWhen && when].filter(Boolean).join(', ');
      return `  ${line}: ${source}${facts && ` // ${facts}`}`;
    });
    return [` ${file}`, ...rows, rest.length ? `  also ${some(rest, numbers)}` : ''];
  });
}

function thingText(thing: Described, detail: (typeof DETAIL)[0], scope: string): string {
  const { kind, name, label, owner, declared, hasSlider, does, uses } = thing;
  const byVerb = groupBy(uses, ({ verb }) => verb);
  const never = (EXPECTED[kind] ?? []).filter(
    (verb) => !byVerb.has(verb) && !(verb === 'sends' && byVerb.has('may send')),
  );
  const what = `${kind} ${declared ? name : quote(name)}${label && kind !== 'function' ? ` (${quote(label)})` : ''}`;
  return lines(
    `${what}${owner ? ` of ${owner}` : ''}${declared ? `, ${declared.file}:${declared.line}: ${declared.source}` : ''}`,
    hasSlider && 'Its monitor is a slider, with which a player can change it.',
    never.length > 0 && `Never ${never.map((verb) => HEADINGS[verb].toLowerCase()).join(' or ')}${scope}.`,
    !uses.length && !never.length && `No line names it${scope}.`,
    VERBS.filter((verb) => byVerb.has(verb)).flatMap((verb) => [
      `${HEADINGS[verb]} on ${plural(byVerb.get(verb)!.length, 'line')}${scope}:`,
      ...usesText(byVerb.get(verb)!, verb === 'reads' ? detail.reads : detail.others, detail),
    ]),
    Object.entries(does ?? {}).map(([verb, names]) => (names.length ? `It ${verb}: ${some(names, 20)}` : '')),
  );
}

/** With `only`, the lines of that target and of modules, in as much detail as a reply holds. */
export function showUses(snapshot: Snapshot, name: string, only: Target | undefined, limit: number): Reply {
  const map = mapOf(snapshot);
  const all = mostUsed(thingsNamed(map, name)).map((thing) => describe(snapshot, map, thing, only));
  const near = all.filter(({ uses, owner }) => uses.length > 0 || (only && owner === ownerName(only)));
  const things = only && near.length ? near : all;
  const similar = name.length > 1 ? similarNames(map, name) : [];
  const text = fitted(DETAIL, only ? limit : Math.min(ROOM, limit), (detail) =>
    lines(
      things.map((thing) => thingText(thing, detail, only ? ` in ${ownerName(only)}` : '')),
      similar.length > 0 && `Similar names: ${some(similar, 8)}`,
      detail !== DETAIL[0] &&
        `[${only ? '' : 'Add a target to see all of its lines. '}"read" shows a file from a line.]`,
    ),
  );
  return { data: { things, similar }, text, more: 'Give one target.' };
}
