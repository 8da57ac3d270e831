// Scratch keeps a part of each sprite on the stage. A sprite that is huge while it moves can go much further.

export function goFar(x, y) {
  const own = size();
  setSize(100000);
  goToXY(x, y);
  setSize(own);
}

const isAt = (x, y) => abs(xPosition() - x) + abs(yPosition() - y) < 0.01;

/** Calls `arrived`, unless the place is too far out. */
export const goPastEdge = (x, y, arrived) => {
  goToXY(x, y);
  if (xPosition() == x && yPosition() == y) arrived();
  else {
    goFar(x, y);
    if (isAt(x, y)) arrived();
  }
};
