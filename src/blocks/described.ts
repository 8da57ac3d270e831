// The blocks of an extension that the table does not have, as plain JSON.
import type { Argument, Category, LiteralArgument, FieldArgument, MenuArgument, Shape, SlotArgument } from './types.ts';

type WithValues<Dropdown> = Omit<Dropdown, 'choices'> & { choices: string[] };

export type DescribedArgument = LiteralArgument | SlotArgument | WithValues<MenuArgument> | WithValues<FieldArgument>;

export interface DescribedBlock {
  opcode: string;
  /** What pages call it. A block without one is written in the generic form. */
  name?: string;
  shape: Shape;
  text: string;
  args: DescribedArgument[];
  /** Its inputs change as it is edited, so no fixed form can write it. */
  changing?: true;
}

/** The code that was described. */
export interface Pin {
  /** Absent for code that the project holds itself. */
  address?: string;
  sha256: string;
}

export interface DescribedExtension {
  id: string;
  title: string;
  pin?: Pin;
  blocks: DescribedBlock[];
}

const argumentOf = (argument: DescribedArgument): Argument =>
  'choices' in argument
    ? { ...argument, choices: argument.choices.map((value) => ({ value, page: value })) }
    : argument;

/** Which editors have an extension depends on its address, which the checker looks at. */
export const asCategory = ({ id, title, blocks }: DescribedExtension): Category => ({
  id,
  title: { en: title, zh: title },
  extension: true,
  blocks: blocks.map(({ opcode, name, shape, text, args }) => ({
    opcode,
    name,
    shape,
    category: id,
    editors: ['scratch', 'turbowarp', 'gandi'],
    text: { en: text, zh: text },
    args: args.map(argumentOf),
  })),
});
