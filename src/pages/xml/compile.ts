import { isError, sourceError } from '../../base/diagnostic.ts';
import type { Target } from '../../project/model.ts';
import { mapBlocks, type Block, type Input, type Script, type Signature } from '../../project/scripts/index.ts';
import { attempt, SourceText } from '../compile/source.ts';
import { messageField } from '../inputs.ts';
import { complete, positionIn, type Place } from './complete.ts';
import { declaredBy, definitionsIn, DEFINITION } from './custom.ts';
import { parseElements, type Element } from './document.ts';
import { BlockReader, childrenOf } from './read.ts';
import type { Context, Report } from './slots.ts';
import { Variables, type NewData } from './variables.ts';

export interface CompiledXml {
  scripts: Script[];
  /** Those on no block. */
  comments: string[];
  /** The two with the variables and lists that the text adds. */
  target: Target;
  stage: Target;
}

function completeScript(top: Block[], elements: Map<Block, Element>, context: Context, source: SourceText): Block[] {
  const within: Signature | undefined = declaredBy(top[0]!);
  const stack = (blocks: Block[], first: Place['position']): Block[] =>
    blocks.map((written, at) => {
      const element = elements.get(written)!;
      const report: Report = (rule, message, part) => {
        const child = part && element.children.find(({ attributes }) => attributes.get('name') === part);
        source.report('error', child || element, rule, message);
      };
      const place: Place = { position: at ? 'statement' : first, hasNext: at < blocks.length - 1, within };
      const isExact = element.attributes.get('exact') === 'true';
      const block = isExact ? written : complete(written, place, context, report);
      if (block.opcode === DEFINITION && !isExact) return block;
      const inputs = Object.entries(block.inputs).map(([name, input]): [string, Input] => [
        name,
        { ...input, blocks: stack(input.blocks, positionIn(name)) },
      ]);
      return { ...block, inputs: Object.fromEntries(inputs) };
    });
  return stack(top, 'top');
}

function withMessageIds(script: Script, stage: Target): Script {
  return mapBlocks(script, (block) => {
    const name = block.fields.BROADCAST_OPTION?.value;
    if (name === undefined) return block;
    return { ...block, fields: { ...block.fields, BROADCAST_OPTION: messageField(name, stage) } };
  });
}

/** Block XML as scripts for a target, beside those of its own that are `kept`. Throws all the errors at once. */
export function compileXml(
  text: string,
  around: Omit<Context, 'definitions'>,
  kept: readonly Script[],
  newData: NewData,
): CompiledXml {
  const source = new SourceText(text, 'xml');
  const roots = (attempt(() => parseElements(source)) ?? []).flatMap((it) => (it.name === 'xml' ? it.children : [it]));
  const elements = childrenOf({ name: 'xml', children: roots }, ['block', 'variables', 'comment'], source);
  const named = (wanted: string) => elements.filter(({ name }) => name === wanted);

  const variables = new Variables(source, around.scope);
  variables.declare(
    named('variables').flatMap((it) => childrenOf(it, ['variable'], source)),
    newData,
  );
  const { scope } = variables;
  const reader = new BlockReader(source, variables);
  const stacks = named('block')
    .map((it) => reader.stack(it))
    .filter((blocks) => blocks.length);
  const definitions = definitionsIn([...kept.map(({ blocks }) => blocks), ...stacks].map(([top]) => top!));
  const context = { ...around, scope, definitions };
  const scripts = stacks.map((blocks) =>
    withMessageIds({ blocks: completeScript(blocks, reader.elements, context, source) }, scope.stage),
  );

  const errors = source.diagnostics.filter(isError).sort((a, b) => a.line! - b.line! || a.column! - b.column!);
  if (errors.length) throw sourceError(errors);
  return { scripts, comments: named('comment').map((it) => it.text), target: scope.target, stage: scope.stage };
}
