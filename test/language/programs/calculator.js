// Works out sums by recursive descent.
let src = "";
let pos = 0;

const peek = () => src.charAt(pos);
const isDigit = (c) => c !== "" && "0123456789".includes(c);

function factor() {
  if (peek() === "-") { pos++; return -factor(); }
  if (peek() === "(") {
    pos++;
    const inner = sum();
    pos++;
    return inner;
  }
  const start = pos;
  while (isDigit(peek()) || peek() === ".") pos++;
  return parseFloat(src.slice(start, pos));
}

function product() {
  let value = factor();
  while (peek() === "*" || peek() === "/") value = src[pos++] === "*" ? value * factor() : value / factor();
  return value;
}

function sum() {
  let value = product();
  for (;;) {
    const op = peek();
    if (op !== "+" && op !== "-") break;
    pos++;
    value += (op === "+" ? 1 : -1) * product();
  }
  return value;
}

onFlag(() => {
  for (const line of ["1 + 2 * 3", "(1 + 2) * 3", "10 / 4 - -1.5", "2 * (3 + (4 - 1) * 5) / 8"]) {
    src = line.replaceAll(" ", "");
    pos = 0;
    out.push(line + " = " + sum());
  }
});
