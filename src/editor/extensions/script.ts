// Only a script that holds all of its code can be approved: a module brings in more that nobody has seen.
import { parse } from 'acorn';
import { GandiError } from '../../base/errors.ts';

/** The code is parsed and never run. In a sealed browser it `mayImport`, since it can reach only what it holds. */
export function admitScript(code: Uint8Array, { mayImport = false } = {}): void {
  const text = new TextDecoder().decode(code);
  const read = (sourceType: 'script' | 'module') => {
    try {
      return { imports: holdsImport(parse(text, { ecmaVersion: 'latest', sourceType })) && !mayImport };
    } catch (fault) {
      return { fault: (fault as Error).message };
    }
  };
  const { imports, fault } = read('script');
  if (imports || (fault && !read('module').fault)) {
    throw new GandiError(
      'E_EXTENSION_MODULE',
      'This code is a JavaScript module, or imports one, and it was not run. Bundle it into one script that calls Scratch.extensions.register.',
    );
  }
  if (fault)
    throw new GandiError(
      'E_EXTENSION',
      `This is not JavaScript (${fault}). Give the extension's .js file or its address.`,
    );
}

/** `import(…)` is valid in a script too. */
function holdsImport(tree: object): boolean {
  const parts = [tree];
  for (const part of parts) {
    if ('type' in part && part.type === 'ImportExpression') return true;
    for (const inner of Object.values(part)) if (typeof inner === 'object' && inner) parts.push(inner);
  }
  return false;
}
