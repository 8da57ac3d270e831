// Scratch keeps `true` as the word "true", and counts any word as 0 in a sum. Neither gives an error.
import { quote } from '../../pages/syntax.ts';
import { stageOf, type Project, type Target } from '../../project/model.ts';
import { dataFinder, type Block } from '../../project/scripts/index.ts';
import { warning, type Finding } from '../finding.ts';
import { fixedIn, placeOf, running, type Use } from '../uses.ts';

const COMPARISONS = ['operator_equals', 'operator_lt', 'operator_gt'];

const isWord = (text: unknown) => text !== undefined && Number.isNaN(Number(String(text)));

function misuse({ holder, input }: Use, name: string, word: string): string | undefined {
  if (!holder) return undefined;
  const { opcode } = holder.block;
  if (opcode === 'operator_add')
    return `${name} only ever holds text, such as ${quote(word)}, which + counts as 0. Join text with join(a, b) or a template.`;
  const other = COMPARISONS.includes(opcode) && fixedIn(holder.block, input === 'OPERAND1' ? 'OPERAND2' : 'OPERAND1');
  if (!other || isWord(other)) return undefined;
  return `${name} only ever holds words, such as ${quote(word)}, so comparing it with ${other} goes wrong. Write ${name} == ${/^(true|false)$/.test(word) ? 'true' : quote(word)}, or keep numbers in it.`;
}

export function wordsAsNumbers(project: Project): Finding[] {
  const [{ targets }, stage] = [project.json, stageOf(project)];
  const variableIn = (target: Target, { fields }: Block) => {
    const data = fields.VARIABLE && dataFinder(target, stage)('variable', fields.VARIABLE);
    return data && (data.global ? stage : target).variables[data.id];
  };
  const wordy = new Set(
    targets.flatMap(({ variables }) => Object.values(variables).filter(([, value]) => isWord(value))),
  );
  if (wordy.size === 0) return [];
  for (const target of targets) {
    for (const { block } of running(target, 'data_setvariableto', 'data_changevariableby', 'control_for_each')) {
      if (block.opcode !== 'data_setvariableto' || !isWord(fixedIn(block, 'VALUE')))
        wordy.delete(variableIn(target, block)!);
    }
  }
  return targets.flatMap((target) =>
    running(target, 'data_variable').flatMap((use) => {
      const variable = variableIn(target, use.block);
      const message = variable && wordy.has(variable) && misuse(use, variable[0], String(variable[1]));
      return message
        ? warning('word-as-number', { ...placeOf(target, use), subject: use.holder!.block.opcode }, message)
        : [];
    }),
  );
}
