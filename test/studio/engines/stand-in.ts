import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '../../support/folders.ts';

/**
 * Programs that stand in for an engine's, by path, and note how they were called. Each is JavaScript that has `words`,
 * `after(flag)`, `valueOf(prefix)` and `write(path, text)`.
 */
export function standIns(programs: Record<string, string>) {
  const folder = tempFolder();
  const record = join(folder, 'calls');
  for (const [name, body] of Object.entries(programs)) {
    const source = `#!/usr/bin/env node
const [fs, path] = ['fs', 'path'].map((name) => process.getBuiltinModule(name));
const words = process.argv.slice(2);
const after = (flag) => words[words.indexOf(flag) + 1];
const valueOf = (prefix) => words.find((word) => word.startsWith(prefix))?.slice(prefix.length);
const write = (file, text) => (fs.mkdirSync(path.dirname(file), { recursive: true }), fs.writeFileSync(file, text));
fs.appendFileSync(${JSON.stringify(record)}, JSON.stringify(words) + '\\n');
${body}`;
    chmodSync(join(writeFiles(folder, { [name]: source }), name), 0o755);
  }
  const lines = () => (existsSync(record) ? readFileSync(record, 'utf8').trim().split('\n') : []);
  return { folder, calls: () => lines().map((line) => JSON.parse(line) as string[]) };
}

export const quoted = JSON.stringify;
