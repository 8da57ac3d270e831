// Moves crates between stacks, one at a time and then several at once.
const START = ['zn', 'mcd', 'p'];
const MOVES = ['move 1 from 2 to 1', 'move 3 from 1 to 3', 'move 2 from 2 to 1', 'move 1 from 1 to 2'];

function parse(line) {
  const [, count, , from, , to] = line.split(' ');
  return { count: parseInt(count), from: from - 1, to: to - 1 };
}

function rearrange({ keepOrder = false } = {}) {
  const stacks = START.map((s) => s.split(''));
  for (const { count, from, to } of MOVES.map(parse)) {
    const lifted = stacks[from].splice(-count);
    stacks[to].push(...(keepOrder ? lifted : lifted.reverse()));
  }
  return stacks.map((stack) => stack.at(-1)).join('').toUpperCase();
}

onFlag(() => {
  out.push(rearrange());
  out.push(rearrange({ keepOrder: true }));
});
