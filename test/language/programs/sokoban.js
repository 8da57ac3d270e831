// Pushes boxes, and takes moves back from a history of states.
const MAP = ['#######', '#     #', '# $$ .#', '#@   .#', '#######'];
const STEP = { u: -7, d: 7, l: -1, r: 1 };
const flat = MAP.join('');
const where = (sign) => [...flat].flatMap((c, i) => (c === sign ? [i] : []));

function step(state, key) {
  const next = state.player + STEP[key];
  if (flat[next] === '#') return state;
  if (!state.boxes.includes(next)) return { ...state, player: next };
  const beyond = next + STEP[key];
  if (flat[beyond] === '#' || state.boxes.includes(beyond)) return state;
  return { player: next, pushes: state.pushes + 1, boxes: state.boxes.map((b) => (b === next ? beyond : b)) };
}

onFlag(() => {
  const goals = where('.');
  const history = [{ player: flat.indexOf('@'), pushes: 0, boxes: where('$') }];
  for (const key of 'urzrruzlluurdldrrrulzzlllurrurdzzz') {
    const now = history[history.length - 1];
    if (key === 'z') {
      history.length > 1 && history.pop();
      continue;
    }
    const next = step(now, key);
    if (next !== now) history.push(next);
    if (next.pushes > now.pushes) out.push(`${next.boxes} ${goals.filter((g) => next.boxes.includes(g)).length}`);
  }
  out.push(history.length);
});
