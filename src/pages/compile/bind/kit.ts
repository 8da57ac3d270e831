// The modules "gandi/…", which kit/ writes in the language of pages. docs/architecture.md has their rules.
import { readdirSync, readFileSync } from 'node:fs';
import { KIT } from '../../../base/kit.ts';
import { lazy } from '../../../base/lazy.ts';
import { packageFile } from '../../../base/package.ts';
import { Source } from '../source.ts';
import { functionAt, Names, type FunctionNode } from './names.ts';
import type { File } from './top-level.ts';

/** By the names that pages import. */
export const kitModules = lazy(() => readdirSync(packageFile('kit')).map((file) => KIT + file.replace(/\.js$/, '')));

export const kitSource = (name: string): Source =>
  new Source(readFileSync(packageFile('kit', `${name.slice(KIT.length)}.js`), 'utf8'), `${name}.js`);

/** What a module of the kit sees in place of the stage's names: `fail(message)`, which stops the game. */
export function kitNames(name: string): Names {
  const [names, source] = [new Names(), new Source(`function fail(message) { halt(join("${name}: ", message)); }`)];
  const place = { names: new Names(), source, isLibrary: true };
  names.own.set('fail', functionAt(place, 'fail', source.body[0] as FunctionNode, { isInline: true }));
  return names;
}

/** An arrow becomes a part of the line that calls it, so its options need no record. */
export function inlineArrows({ names }: File): void {
  for (const it of names.own.values())
    if (it.kind === 'function' && it.node.type === 'ArrowFunctionExpression') it.isInline = it.isLibrary = true;
}
