// Counts words, and groups those with the same letters.
const TEXT = "The rat saw the tar; the art was raw. A star, the rats, and a war!";

function words(text) {
  const found = [];
  let current = "";
  for (const ch of text.toLowerCase() + " ") {
    if (ch >= "a" && ch <= "z") current += ch;
    else if (current) {
      found.push(current);
      current = "";
    }
  }
  return found;
}

onFlag(() => {
  const counts = new Map();
  for (const word of words(TEXT)) counts.set(word, (counts.get(word) || 0) + 1);
  const top = [...counts].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0])).slice(0, 4);
  top.forEach(([word, n], place) => out.push(`${place + 1}. ${word[0].toUpperCase()}${word.slice(1)} x${n}`));

  const groups = new Map();
  counts.forEach((_, word) => {
    const key = word.split("").sort().join("");
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(word);
  });
  for (const group of groups.values()) if (group.length > 1) out.push(group.join("/"));
});
