// Builds the line of a HUD: a clock, a score with leading zeros and a health bar.
function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function bar(hp, most) {
  return "#".repeat(hp) + "-".repeat(most - hp);
}

onFlag(() => {
  for (let second = 0; second < 200; second++) {
    const score = String(second * 37).padStart(6, "0");
    out.push(`${clock(second)} ${score} [${bar(second % 11, 10)}]`);
  }
});
