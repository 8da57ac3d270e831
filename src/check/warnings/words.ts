// Scratch compares a word with a number as two texts, and gives no error.
import { quote } from '../../pages/syntax.ts';
import type { Project } from '../../project/model.ts';
import { ContentsFinder, isWord } from '../contents.ts';
import { warning, type Finding } from '../finding.ts';
import { everywhere, fixedIn, heldIn, placeOf } from '../uses.ts';

const SIDES = [
  ['OPERAND1', 'OPERAND2'],
  ['OPERAND2', 'OPERAND1'],
] as const;

export function wordsAsNumbers(project: Project): Finding[] {
  const finder = new ContentsFinder(project);
  return everywhere(project, 'operator_equals', 'operator_lt', 'operator_gt').flatMap(({ target, use }) => {
    const { hat, block } = use;
    return SIDES.flatMap(([input, opposite]) => {
      const [held, other] = [heldIn(block, input), fixedIn(block, opposite)];
      const word = held && other && !isWord(other) ? finder.wordIn({ target, hat, block, input }) : undefined;
      if (word === undefined) return [];
      const name = (held!.fields.VARIABLE ?? held!.fields.VALUE)?.value ?? 'This';
      const message = `${name} only ever holds words, such as ${quote(word)}, so comparing it with ${other} goes wrong. Write ${name} == ${quote(word)}, or keep numbers in it.`;
      return warning('word-as-number', { ...placeOf(target, use), subject: block.opcode }, message);
    });
  });
}
