// Counts islands as land rises, with union-find.
function UnionFindOf(count) {
  return { parent: Array.from({ length: count }, (_, i) => i), size: Array(count).fill(1), groups: 0 };
}

function find(uf, i) {
  return uf.parent[i] === i ? i : (uf.parent[i] = find(uf, uf.parent[i]));
}

function union(uf, a, b) {
  let ra = find(uf, a);
  let rb = find(uf, b);
  if (ra === rb) return;
  if (uf.size[ra] < uf.size[rb]) [ra, rb] = [rb, ra];
  uf.parent[rb] = ra;
  uf.size[ra] += uf.size[rb];
  --uf.groups;
}

onFlag(() => {
  const N = 4;
  const uf = UnionFindOf(N * N);
  const land = [];
  for (const cell of [0, 2, 15, 8, 1, 10, 9, 5, 11]) {
    land[cell] = true;
    uf.groups++;
    if (cell % N > 0 && land[cell - 1]) union(uf, cell, cell - 1);
    if (cell % N < N - 1 && land[cell + 1]) union(uf, cell, cell + 1);
    if (land[cell - N]) union(uf, cell, cell - N);
    if (land[cell + N]) union(uf, cell, cell + N);
    out.push(uf.groups);
  }
  out.push(Math.max(...uf.size));
});
