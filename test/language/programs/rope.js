// Drags a rope of knots over a grid, and counts where its tail has been.
const DIRS = { R: [1, 0], L: [-1, 0], U: [0, 1], D: [0, -1] }

function simulate (moves, length) {
  const knots = Array.from({ length }, () => [0, 0])
  const seen = new Set(['0:0'])
  for (const move of moves) {
    const [dx, dy] = DIRS[move[0]]
    let steps = Number(move.substring(1))
    while (steps--) {
      knots[0][0] += dx
      knots[0][1] += dy
      knots.slice(1).forEach((knot, i) => {
        const gap = knots[i].map((v, axis) => v - knot[axis])
        if (gap.some(d => Math.abs(d) > 1)) gap.forEach((d, axis) => { knot[axis] += Math.sign(d) })
      })
      seen.add(knots[length - 1].join(':'))
    }
  }
  return seen.size
}

onFlag(() => {
  const moves = 'R4 U4 L3 D1 R4 D1 L5 R2 U11'.split(' ')
  out.push(simulate(moves, 2))
  out.push(simulate(moves, 5))
})
