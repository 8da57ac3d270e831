// Prints scripts from their blocks into the source around them.
import { MAIN_PAGE, nameData, scopeFor } from '../../pages/arrange.ts';
import { functionOf } from '../../pages/functions.ts';
import { ScriptPrinter } from '../../pages/print/scripts.ts';
import type { Scope } from '../../pages/scope.ts';
import { quote } from '../../pages/syntax.ts';
import type { Target } from '../../project/model.ts';
import { dataFinder, dataKindOf, dataOf, scriptsOf, walk, writeScripts } from '../../project/scripts/index.ts';
import type { Data, Script, Signature } from '../../project/scripts/index.ts';
import { headOf } from '../../project/scripts/key.ts';
import { folded, freePath, safeName } from '../files/paths.ts';
import { matchData, type Build, type Built, type Setting } from './build.ts';
import { callsIn, labelOf } from './calls.ts';
import { CHANGED, outlineOf, replacedText } from './changed.ts';
import { freeIdentifiers, keyOf, wishFor } from './data.ts';
import type { Difference } from './differences.ts';
import { replacedPath } from './paths.ts';
import { appending, edited, removing, type TextEdit, type Texts } from './text.ts';

const scriptsOfAll = (differences: readonly Difference[]) =>
  differences.flatMap(({ news }) => news.map(({ script }) => script));

/** What the scripts name, as the project has it. */
export function dataNamedBy(scripts: readonly Script[], target: Target, stage: Target): Data[] {
  const [find, named] = [dataFinder(target, stage), new Set<Data | undefined>()];
  for (const { blocks } of scripts) {
    walk(blocks, ({ fields }) => {
      for (const name in fields) if (dataKindOf(name)) named.add(find(dataKindOf(name)!, fields[name]!));
    });
  }
  return [...named].filter((it) => it !== undefined);
}

/** The variables and lists that its pages can name, as the project has them. */
function namedData({ member: { target }, declared, compiled }: Built): Map<string, Data> {
  const own = new Map(dataOf(target).map((it) => [keyOf(it), it]));
  const others = dataOf({ ...target, ...compiled.data }).flatMap((data) => {
    const { identifier, file } = compiled.uses.get(data.kind + data.id) ?? {};
    return identifier && !file?.startsWith('lib/') ? [[identifier, data] as const] : [];
  });
  return new Map(
    [...others, ...declared.data].flatMap(([identifier, data]) =>
      own.has(keyOf(data)) ? [[identifier, own.get(keyOf(data))!]] : [],
    ),
  );
}

function localsOf({ member: { target, record }, compiled }: Built): Set<string> {
  const matches = matchData(dataOf(target), record?.data);
  const isLocal = (data: Data) => (matches.get(data) ?? compiled.uses.get(data.kind + data.id))?.role === 'local';
  return new Set(dataOf(target).filter(isLocal).map(keyOf));
}

/** Writes differences into a build's texts. `wanted` gives all the scripts that a target is to have. */
export class Printing {
  private readonly stage: Target;
  private readonly globals: Map<string, Data>;

  constructor(
    private readonly setting: Setting,
    private readonly build: Build,
    private readonly wanted: ReadonlyMap<Built, readonly Script[]>,
  ) {
    this.stage = setting.members[0]!.target;
    this.globals = namedData(build.targets[0]!);
  }

  /** What the scripts name that has no name in the source. */
  unnamedIn(built: Built, scripts: readonly Script[]): Data[] {
    const named = new Set([...namedData(built).values(), ...this.globals.values()].map(({ kind, id }) => kind + id));
    return dataNamedBy(scripts, built.member.target, this.stage).filter(({ kind, id }) => !named.has(kind + id));
  }

  /** Whether it can be ordinary code: all that it uses has a name in the source, or is its own. */
  fitsInPlace(difference: Difference, all: readonly Difference[]): boolean {
    const { built, statement, olds } = difference;
    if (olds.length && !statement) return false;
    const scripts = scriptsOfAll([difference]);
    const others = this.wanted
      .get(built)!
      .filter(
        (it) =>
          !scripts.includes(it) &&
          !olds.some(({ script }) => labelOf(script) !== undefined && labelOf(script) === labelOf(it)),
      );
    const [locals, shared] = [localsOf(built), new Set(dataNamedBy(others, built.member.target, this.stage))];
    const printed = new Set(
      scriptsOfAll(all.filter((it) => it.built === built && (it.statement ?? !it.olds.length))).map(labelOf),
    );
    const helpers = new Set(built.compiled.extras.map(({ script }) => labelOf(script)));
    return (
      this.unnamedIn(built, scripts).every(
        (it) => it.global === built.member.target.isStage && locals.has(keyOf(it)) && !shared.has(it),
      ) && scripts.flatMap(callsIn).every((label) => printed.has(label) || !helpers.has(label))
    );
  }

  private world() {
    const { editor, table, sprites } = this.setting;
    return { editor, table, sprites, stage: this.stage };
  }

  private inPlace(built: Built, differences: Difference[]): string[] {
    const { member, compiled } = built;
    const scripts = scriptsOfAll(differences);
    const signatures = new Map(this.wanted.get(built)!.map((it) => [labelOf(it), functionOf(it.blocks[0]!)]));
    const functions = new Map<string, Signature>();
    for (const item of compiled.pages.flatMap(({ items }) => items)) {
      const signature = item.kind === 'script' && item.identifier && signatures.get(labelOf(item.script));
      if (signature) functions.set(item.identifier!, signature);
    }
    const identifierOf = (script: Script) =>
      [...functions].find(([, { proccode }]) => proccode === labelOf(script))?.[0];
    const [locals, fresh] = [
      this.unnamedIn(built, scripts),
      scripts.filter((it) => functionOf(it.blocks[0]!) && !identifierOf(it)),
    ];
    const wishes = fresh.map((it) => ({ name: labelOf(it)!.replace(/\s*%[snb]/g, ''), noun: 'Block' }));
    const isBuiltIn = ({ name }: { name: string }) => !!this.setting.table.byName(name);
    const identifiers = freeIdentifiers(this.build.texts, this.setting.members, member, [
      ...locals.map(wishFor),
      ...wishes.map((it) => (isBuiltIn(it) ? { ...it, name: `${it.name} block` } : it)),
    ]);
    const undeclared = new Map(locals.map((data, at) => [data, identifiers[at]!]));
    fresh.forEach((it, at) => functions.set(identifiers[locals.length + at]!, functionOf(it.blocks[0]!)!));
    const data = new Map([
      ...namedData(built),
      ...[...undeclared].map(([it, identifier]) => [identifier, it] as const),
    ]);
    const scope: Scope = {
      ...this.world(),
      globals: member.target.isStage ? data : this.globals,
      target: member.target,
      data,
      functions,
    };
    const printer = new ScriptPrinter(scope);
    return differences.map((difference) => {
      const own = scriptsOfAll([difference]);
      const declarations = this.unnamedIn(built, own).map((it) => {
        const [identifier, value] = [undeclared.get(it)!, it.kind === 'list' ? '[]' : '0'];
        return `let ${identifier} = ${identifier === it.name ? value : `${it.kind}(${quote(it.name)}, ${value})`};`;
      });
      return [declarations.join('\n'), ...own.map((it) => printer.script(it, identifierOf(it)))]
        .filter(Boolean)
        .join('\n\n');
    });
  }

  /** The scripts as if they were all of a sprite, which declares all that they use. */
  private apart({ built: { member }, news }: Difference, name: string): string {
    const scripts = news.map(({ script }) => script);
    const used = dataNamedBy(scripts, member.target, this.stage);
    const table = <Held>(kind: string, value: Held) =>
      Object.fromEntries(used.flatMap((it) => (it.kind === kind ? [[it.id, [it.name, value] as [string, Held]]] : [])));
    const empty = {
      ...member.target,
      blocks: {},
      comments: {},
      variables: table('variable', 0),
      lists: table('list', []),
    };
    const target = writeScripts(empty, scripts);
    const world = target.isStage ? { stage: target, globals: nameData(target) } : { globals: new Map() };
    const sprites = this.setting.sprites.map((it) => (it.name === target.name && !target.isStage ? target : it));
    const scope = scopeFor(target, { ...this.world(), sprites, ...world });
    const [printer, identifiers] = [new ScriptPrinter(scope), scope.functions.keys()];
    const parts = [
      [...scope.data].map(([identifier, it]) => `let ${identifier} = ${it.kind}(${quote(it.name)});`).join('\n'),
      ...scriptsOf(target).map((it) => printer.script(it, functionOf(it.blocks[0]!) && identifiers.next().value)),
    ];
    const body = parts
      .filter(Boolean)
      .join('\n\n')
      .replace(/^(?=.)/gm, '  ');
    return `${CHANGED}(${quote(name)}, () => {${body && `\n${body}\n`}});`;
  }

  private placed({ built, statement, after }: Difference, text: string): TextEdit {
    if (statement) {
      const {
        page: { file, text: old },
        item,
      } = statement;
      return text ? { file, start: item.start, end: item.end, text } : removing(file, old, item);
    }
    if (after) return { file: after.page.file, start: after.item.end, end: after.item.end, text: `\n\n${text}` };
    return appending(
      built.compiled.pages.at(-1)?.file ?? `${built.member.folder}/${MAIN_PAGE}`,
      this.build.texts,
      text,
    );
  }

  /** Those that are not to be ordinary code stand apart, and the source that they replace is kept. */
  texts(differences: readonly Difference[], isInPlace: (difference: Difference) => boolean): Texts {
    const [texts, edits] = [new Map(this.build.texts), [] as TextEdit[]];
    for (const built of this.build.targets) {
      const own = differences.filter((it) => it.built === built);
      const pathOf = (name: string) => `${built.member.folder}/${replacedPath(name)}`;
      const taken = new Set([...(built.compiled.replaced?.keys() ?? [])].map(folded));
      const inPlace = own.filter(isInPlace);
      const printed = inPlace.length ? this.inPlace(built, inPlace) : [];
      for (const difference of own) {
        const { statement, olds, news } = difference;
        const earlier = statement?.item.changed;
        if (isInPlace(difference)) {
          if (earlier !== undefined) texts.delete(pathOf(earlier));
          edits.push(this.placed(difference, printed[inPlace.indexOf(difference)]!));
          continue;
        }
        const source = statement?.page.text.slice(statement.item.start, statement.item.end);
        const [first] = [...olds, ...news].map(({ script }) => script);
        const wish =
          labelOf(first!)?.replace(/\s*%[snb]/g, '') ?? this.setting.table.byOpcode(first!.blocks[0]!.opcode)?.name;
        const name = earlier ?? freePath(safeName(wish ?? 'script'), '', taken);
        const kept = earlier === undefined ? undefined : texts.get(pathOf(name));
        if (kept !== undefined)
          texts.set(
            pathOf(name),
            replacedText(built.compiled.replaced!.get(name)!, kept.slice(kept.indexOf('\n') + 1)),
          );
        else if (earlier === undefined && olds.length) {
          const replaced = {
            ...outlineOf(olds.map(({ script }) => script)),
            helper: statement ? undefined : headOf(first!),
          };
          texts.set(pathOf(name), replacedText(replaced, source ? `${source}\n` : ''));
        }
        edits.push(this.placed(difference, this.apart(difference, name)));
      }
    }
    return edited(texts, edits);
  }
}
