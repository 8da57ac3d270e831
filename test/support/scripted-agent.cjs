// Stands in for a coding agent. Its argument is a folder with script.json, where it keeps each prompt that it gets.
const { mkdirSync, readdirSync, readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');
const { dirname, join } = process.getBuiltinModule('node:path');

const folder = process.argv[2];
const duty = process.env.GANDI_STUDIO_DUTY;
const prompt = readFileSync(0, 'utf8');
writeFileSync(join(folder, `${readdirSync(folder).length}-${duty}.txt`), prompt);

const turns = JSON.parse(readFileSync(join(folder, 'script.json'), 'utf8'))[duty];
const { files = {}, reply } = turns.findLast(({ when = '' }) => prompt.includes(when));
for (const [file, content] of Object.entries(files)) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
console.log(`Here is my answer.\n\`\`\`json\n${JSON.stringify(reply, null, 2)}\n\`\`\``);
