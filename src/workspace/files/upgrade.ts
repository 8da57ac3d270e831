// The files of a folder that was stored in format 1, as today's format has them.
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { Lazy } from '../../base/lazy.ts';
import { encodingFault } from '../../base/utf8.ts';
import { Source } from '../../pages/compile/source.ts';
import { upgradePages } from '../../pages/upgrade/index.ts';
import { readBody } from './body.ts';
import { constant } from './code.ts';
import { EXTENSIONS, readExtensions } from './extensions.ts';
import { groupByFolder } from './from-files.ts';
import { isOfFormat1, readManifest, withCurrentFormat } from './manifest.ts';
import { bytesOf, findPath, MANIFEST, pagesIn, textOf, type Files } from './paths.ts';
import { readVariables, VARIABLES, variablesFile } from './variables.ts';

/** A page with other text, and with the same byte order mark and line endings. */
function withText(file: Lazy<Uint8Array>, text: string): Lazy<Uint8Array> {
  const old = Buffer.from(file()).toString();
  const endings = old.matchAll(/\r\n?|\n/g);
  const mark = old.startsWith('\ufeff') ? '\ufeff' : '';
  return constant(bytesOf(mark + text.replace(/\n/g, () => endings.next().value?.[0] ?? '\n')));
}

/** A file that needs no change stays the same object. */
export function fromFormat1(files: Files): Files {
  const upgraded = new Map(files);
  if (isOfFormat1(files)) upgraded.set(MANIFEST, withCurrentFormat(files.get(MANIFEST)!));
  const manifest = readManifest(upgraded.get(MANIFEST));
  const targets = groupByFolder(files, manifest).map(([folder, { code }]) => {
    const [savedPath, faults] = [`${folder}/${findPath(code, VARIABLES) ?? VARIABLES}`, [] as Diagnostic[]];
    const paths = pagesIn(code).map((path) => `${folder}/${path}`);
    return {
      folder,
      target: readBody(new Map(), folder).target,
      sources: paths.map((path) => new Source(textOf(files.get(path)!), path)),
      saved: readVariables(files.get(savedPath), folder, faults),
      savedPath,
      faults,
    };
  });
  const results = upgradePages(targets, {
    editor: manifest.editor,
    table: readExtensions(files.get(EXTENSIONS)).table,
  });
  results.forEach(({ texts, saved: entries }, at) => {
    const { folder, sources, saved, savedPath, faults } = targets[at]!;
    sources.forEach(({ file: path, text }, page) => {
      const file = files.get(path!)!;
      if (texts[page] !== text && !encodingFault(file())) upgraded.set(path!, withText(file, texts[page]!));
    });
    if (entries !== saved && !faults.length) upgraded.set(savedPath, variablesFile(constant(entries), folder));
  });
  return upgraded;
}
