// Runs a tiny program until it loops, and then repairs it.
"use strict";

const Op = { NOP: 0, ACC: 1, JMP: 2 };
const LISTING = ["nop +0", "acc +1", "jmp +4", "acc +3", "jmp -3", "acc -99", "acc +1", "jmp -4", "acc +6"];

function run(code) {
  const visited = code.map(() => false);
  let acc = 0;
  let pc = 0;
  do {
    visited[pc] = true;
    const { op, arg } = code[pc];
    switch (op) {
      case Op.JMP:
        pc += arg;
        continue;
      case Op.ACC:
        acc += arg;
      // falls through
      case Op.NOP:
        pc++;
    }
  } while (pc < code.length && !visited[pc]);
  return [pc >= code.length, acc];
}

onFlag(() => {
  const code = LISTING.map((line) => ({ op: ["nop", "acc", "jmp"].indexOf(line.slice(0, 3)), arg: Number(line.slice(4)) }));
  out.push(run(code)[1]);
  for (let i = 0; i < code.length; i++) {
    if (code[i].op === Op.ACC) continue;
    const patched = code.slice();
    patched[i] = { ...code[i], op: Op.JMP - code[i].op };
    const [ended, acc] = run(patched);
    out.push(ended ? `line ${i} gives ${acc}` : "loops");
  }
});
