// The modules "gandi/…", which kit/ writes in the language of pages. docs/architecture.md has their rules.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { KIT } from '../../../base/kit.ts';
import { lazy } from '../../../base/lazy.ts';
import { packageFile } from '../../../base/package.ts';
import { Source } from '../source.ts';
import { functionAt, Names, type Binding, type FunctionNode } from './names.ts';
import type { File } from './top-level.ts';

/** By the names that pages import. What they have in common is in a folder, and is not for pages. */
export const kitModules = lazy(() =>
  readdirSync(packageFile('kit')).flatMap((file) => (file.endsWith('.js') ? KIT + posix.parse(file).name : [])),
);

export const kitSource = (name: string): Source =>
  new Source(readFileSync(packageFile('kit', `${name.slice(KIT.length)}.js`), 'utf8'), `${name}.js`);

/** What a module of the kit sees in place of the stage's names: `fail(message)`, which stops the game. */
export function kitNames(name: string): Names {
  const label = kitModules().includes(name) ? name : `${KIT}kit`;
  const [names, source] = [new Names(), new Source(`function fail(message) { halt(join("${label}: ", message)); }`)];
  const place = { names: new Names(), source, isLibrary: true };
  names.own.set('fail', functionAt(place, 'fail', source.body[0] as FunctionNode, { isInline: true }));
  return names;
}

/** Applies the kit's rules to a module's own names, and gives those that results and conditions may use. */
export function adoptKit(path: string, { names }: File, exports: ReadonlyMap<string, Binding>): Names {
  const shown = new Names();
  for (const [name, it] of names.own) {
    // An arrow becomes a part of the line that calls it, so its options need no record.
    if (it.kind === 'function' && it.node.type === 'ArrowFunctionExpression') it.isInline = it.isLibrary = true;
    if (exports.has(name) && kitModules().includes(path)) shown.own.set(name, it);
    else if (it.kind === 'variable') it.variable.name = `${posix.basename(path)} ${name}`;
  }
  return shown;
}

export function exportsAdvice(wanted: string, exports: ReadonlyMap<string, Binding>): string {
  const has = (name: string) =>
    kitSource(name)
      .text.match(/(?<=^export \w+ )\w+/gm)
      ?.includes(wanted);
  const other = kitModules().find(has);
  return other ? `Import it from "${other}".` : `It has ${[...exports.keys()].join(', ')}. See "guide kit".`;
}
