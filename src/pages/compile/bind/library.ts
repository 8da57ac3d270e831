// JavaScript's own methods and functions, which library/ writes in the language of pages.
import { readFileSync } from 'node:fs';
import { packageFile } from '../../../base/package.ts';
import { Source } from '../source.ts';
import { classAt } from './classes.ts';
import { functionAt, Names } from './names.ts';

export type LibraryFile = 'arrays' | 'collections' | 'globals' | 'math' | 'numbers' | 'objects' | 'text';

const sources = new Map<string, Source>();

export function librarySource(file: LibraryFile | 'heap'): Source {
  if (!sources.has(file))
    sources.set(file, new Source(readFileSync(packageFile('library', `${file}.js`), 'utf8'), `library/${file}.js`));
  return sources.get(file)!;
}

/** What one compilation has bound of the library. */
export class Library {
  private readonly files = new Map<LibraryFile, { names: Names; exports: Names['own'] }>();

  exportsOf(file: LibraryFile): Names['own'] {
    if (!this.files.has(file)) this.bind(file);
    return this.files.get(file)!.exports;
  }

  private bind(file: LibraryFile): void {
    const [source, names, exports] = [librarySource(file), new Names(), new Map() as Names['own']];
    this.files.set(file, { names, exports });
    const place = { names, source, isLibrary: true };
    for (const statement of source.body) {
      const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
      if (node?.type !== 'FunctionDeclaration' && node?.type !== 'ClassDeclaration') continue;
      const { name } = node.id;
      if (node.type === 'ClassDeclaration') names.own.set(name, classAt(place, name, node).made);
      else {
        // A list is no value in Scratch, so what works on one must be written out for that list.
        const [first, second] = node.body.body;
        const isInline =
          file === 'arrays' ||
          file === 'objects' ||
          (first?.type === 'ReturnStatement' && !second) ||
          (first?.type === 'ExpressionStatement' && first.directive === 'inline');
        const label = file === 'text' ? `text.${name}` : name.replace('_', '.');
        names.own.set(name, functionAt(place, label, node, { isInline }));
      }
      if (node !== statement) exports.set(name, names.own.get(name)!);
    }
  }
}
