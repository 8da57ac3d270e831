// TypeScript declarations for the names that one target's pages can use.
import type { AnyNode } from 'acorn';
import { posix } from 'node:path';
import type { Editor } from '../../blocks/index.ts';
import { SCRATCH_KEYS, TURBOWARP_KEYS } from '../../blocks/keys.ts';
import { namesIn } from '../../pages/compile/bind/scan.ts';
import { isMemoryMessage } from '../../pages/compile/signals.ts';
import type { Source } from '../../pages/compile/source.ts';
import { isOfGlyphs } from '../../project/media/glyphs.ts';
import type { Target } from '../../project/model.ts';
import { docComment, NAME_TYPES, unionOf } from './blocks.ts';

/** `owners` have the costumes and sounds. */
export function nameTypes(targets: Target[], owners: Target[], editor: Editor): string {
  const [stage, ...sprites] = targets as [Target, ...Target[]];
  const namesOf = (items: { name: unknown }[]) => items.map(({ name }) => String(name));
  const names: Record<keyof typeof NAME_TYPES, string[]> = {
    sprite: namesOf(sprites),
    costume: namesOf(owners.flatMap(({ costumes }) => costumes.filter((it) => !isOfGlyphs(it)))),
    backdrop: namesOf(stage.costumes),
    sound: namesOf(owners.flatMap(({ sounds }) => sounds)),
    key: [...SCRATCH_KEYS, ...(editor === 'scratch' ? [] : TURBOWARP_KEYS)],
    message: targets
      .flatMap(({ broadcasts }) => Object.values(broadcasts).map(String))
      .filter((it) => !isMemoryMessage(it)),
    property: targets.flatMap(({ variables }) => Object.values(variables).map(([name]) => String(name))),
  };
  return Object.entries(NAME_TYPES)
    .map(([kind, type]) => `type ${type} = ${unionOf(names[kind as keyof typeof names])};\n`)
    .join('');
}

const declaredIn = (node: AnyNode): string[] =>
  node.type === 'VariableDeclaration'
    ? node.declarations.flatMap(({ id }) => namesIn(id))
    : node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration'
      ? [node.id!.name]
      : [];

/**
 * To TypeScript a page is a module, whose names no other page sees. So a copy of its declarations exports them, and
 * they are declared again for all with the types that the copy gives them. `root` leads from the copy to the project.
 */
export function sharedFrom(source: Source, copyName: string, root: string) {
  const { text, file, body } = source;
  const kept = body.map((node) => {
    if (node.type !== 'ImportDeclaration') return declaredIn(node).length ? text.slice(node.start, node.end) : '';
    const given = String(node.source.value);
    const path = given.startsWith('.') ? posix.join(root, posix.dirname(file!), given) : given;
    return text.slice(node.start, node.source.start) + JSON.stringify(path);
  });
  const declare = (node: AnyNode) => {
    const line = source.lineOf(node.start);
    const remarks = source.comments.filter(({ start, end }) => {
      const isAlone = !text.slice(source.lineStart(start), start).trim();
      return source.lineOf(end) === (isAlone ? line - 1 : line);
    });
    const help = docComment(
      ...remarks.map(({ value }) => value.replace(/^\*|\n\s*\*/g, ' ').trim()),
      '',
      `${file}:${line}`,
    );
    return declaredIn(node).map(
      (name) => `${help}declare let ${name}: typeof import("./${copyName}").default.${name};\n`,
    );
  };
  return {
    copy: `${kept.filter(Boolean).join(';\n')};\nexport default { ${body.flatMap(declaredIn).join(', ')} };\n`,
    data: body.flatMap((node) => (node.type === 'FunctionDeclaration' ? [] : declare(node))).join(''),
    functions: body.flatMap((node) => (node.type === 'FunctionDeclaration' ? declare(node) : [])).join(''),
  };
}
