// Checks brackets with a stack, and completes lines that end too soon.
const PAIRS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
  ["<", ">"],
]);
const CLOSERS = [...PAIRS.values()];

function examine(line) {
  const expected = [];
  for (const [column, char] of line.split("").entries()) {
    if (PAIRS.has(char)) {
      expected.push(PAIRS.get(char));
    } else if (CLOSERS.includes(char) && expected.pop() !== char) {
      return { ok: false, note: `bad ${char} at ${column}` };
    }
  }
  const ok = expected.length === 0;
  return { ok, note: ok ? "fine" : "add " + expected.reverse().join("") };
}

onFlag(() => {
  for (const line of ["(a[b]{c})", "([)]", "<{([", ")", ""]) {
    const result = examine(line);
    out.push(`${result.ok} ${result.note}`);
  }
});
