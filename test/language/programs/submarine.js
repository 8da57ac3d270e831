// Follows a list of orders, and counts how often the sea gets deeper.
const input = `forward 5
down 5
forward 8
up 3
down 8
forward 2`;
const depths = "199,200,208,210,200,207,240,269,260,263".split(",").map(Number);

onFlag(() => {
  const orders = input.trim().split("\n").map(line => {
    const [dir, n] = line.split(" ");
    return { dir, n: +n };
  });
  const end = orders.reduce(({ x, y, aim }, { dir, n }) => {
    switch (dir) {
      case "forward": return { x: x + n, y: y + aim * n, aim };
      case "down": return { x, y, aim: aim + n };
      default: return { x, y, aim: aim - n };
    }
  }, { x: 0, y: 0, aim: 0 });
  out.push(end.x * end.aim);
  out.push(end.x * end.y);
  for (const gap of [1, 3]) out.push(depths.filter((d, i) => i >= gap && d > depths[i - gap]).length);
});
