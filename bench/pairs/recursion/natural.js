// Counts the routes over a grid that go right or down and miss the rocks.
function routes(x, y) {
  if ((x * 3 + y * 5) % 11 === 7) return 0;
  if (x === 0 || y === 0) return 1;
  return routes(x - 1, y) + routes(x, y - 1);
}

onFlag(() => {
  out.push(routes(8, 8));
  out.push(routes(5, 9));
});
