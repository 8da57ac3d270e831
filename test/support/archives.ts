// Project files that a test makes or looks into.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { BlockJson, ProjectJson, Target } from '../../src/project/model.ts';
import { tempFolder } from './folders.ts';
import { agentIn } from './tools.ts';

/** A working folder that holds these files, and a client in it. */
export function folderWith(files: Record<string, Uint8Array | string>) {
  const folder = tempFolder({});
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  const entriesOf = (name: string) => unzipSync(readFileSync(join(folder, name)));
  const jsonOf = <Json = ProjectJson>(name: string, entry = 'project.json') =>
    JSON.parse(Buffer.from(entriesOf(name)[entry]!).toString()) as Json;
  return { folder, agent: agentIn(folder), entriesOf, jsonOf };
}

export const blocksOf = ({ blocks }: Target, opcode: string): BlockJson[] =>
  (Object.values(blocks) as BlockJson[]).filter((block) => block.opcode === opcode);
