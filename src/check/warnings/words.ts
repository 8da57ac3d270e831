// Scratch counts any text as 0 in a sum, keeps `true` as the word "true", and turns a list into text. None gives an error.
import { quote } from '../../pages/syntax.ts';
import { stageOf, type Project, type Target } from '../../project/model.ts';
import { ContentsFinder, isWord, type Contents } from '../contents.ts';
import { warning, type Finding } from '../finding.ts';
import { fixedIn, placeOf, running, storedIn, type Use } from '../uses.ts';

/** What the input of this name holds. Typed-in text is left to the page compiler. */
type Reader = (input: string) => Contents | undefined;

const nameIn = ({ block }: Use, input: string) => {
  const { VARIABLE, VALUE } = block.inputs[input]?.blocks[0]?.fields ?? {};
  return (VARIABLE ?? VALUE)?.value ?? 'This';
};

function inSum(use: Use, read: Reader): string | undefined {
  for (const input of ['NUM1', 'NUM2']) {
    const { word, counted } = read(input) ?? {};
    if (word !== undefined && !counted)
      return `${nameIn(use, input)} only ever holds text, such as ${quote(word)}, which + counts as 0. Join text with join(a, b) or a template.`;
  }
  return undefined;
}

function inChange(use: Use, read: Reader, own: Contents | undefined): string | undefined {
  const added = read('VALUE');
  const word = (added?.counted ? undefined : added?.word) ?? own?.word ?? (own?.blank && '');
  const name = use.block.fields.VARIABLE?.value;
  return word === undefined
    ? undefined
    : `+= always adds numbers, and counts text such as ${quote(word)} as 0. To join, write ${name} = join(${name}, …). To add, keep numbers on both sides.`;
}

function inComparison(use: Use, read: Reader): string | undefined {
  for (const [input, opposite] of [
    ['OPERAND1', 'OPERAND2'],
    ['OPERAND2', 'OPERAND1'],
  ] as const) {
    const other = fixedIn(use.block, opposite);
    const { word, counted, blank } = (other && !isWord(other) && read(input)) || {};
    if (word === undefined || counted || blank) continue;
    const name = nameIn(use, input);
    return `${name} only ever holds words, such as ${quote(word)}, so comparing it with ${other} goes wrong. Write ${name} == ${/^(true|false)$/.test(word) ? 'true' : quote(word)}, or keep numbers in it.`;
  }
  return undefined;
}

function inText({ block }: Use, read: Reader): string | undefined {
  const [input, method] = block.opcode === 'operator_length' ? ['STRING', 'length'] : ['STRING1', 'contains(x)'];
  const { list, word } = read(input) ?? {};
  return list === undefined || word !== undefined
    ? undefined
    : `This reads the list ${quote(list)} as one text, and not item by item. Write ${list}.${method}. A list cannot be put in a variable or a parameter.`;
}

export function wordsAsNumbers(project: Project): Finding[] {
  const [finder, stage] = [new ContentsFinder(project), stageOf(project)];
  const ownOf = ({ block }: Use, target: Target) => {
    const stored = storedIn(block, target, stage);
    return stored && finder.inHolder(stored);
  };
  return project.json.targets.flatMap((target) => {
    const judge = (rule: string, misuse: (use: Use, read: Reader) => string | undefined, ...opcodes: string[]) =>
      running(target, ...opcodes).flatMap((use) => {
        const { hat, block } = use;
        const message = misuse(
          use,
          (input) => block.inputs[input]?.blocks[0] && finder.inSlot({ target, hat, block, input }),
        );
        return message ? warning(rule, { ...placeOf(target, use), subject: block.opcode }, message) : [];
      });
    return [
      ...judge('word-as-number', inSum, 'operator_add'),
      ...judge('word-as-number', (use, read) => inChange(use, read, ownOf(use, target)), 'data_changevariableby'),
      ...judge('word-as-number', inComparison, 'operator_equals', 'operator_lt', 'operator_gt'),
      ...judge('list-as-text', inText, 'operator_length', 'operator_contains'),
    ];
  });
}
