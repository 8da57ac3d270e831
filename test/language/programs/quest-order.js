// Orders quests by what they need, and merges the hours in which a shop is open.
const quests = [
  { id: "dragon", needs: ["sword", "map"] },
  { id: "sword", needs: ["ore", "smith"] },
  { id: "map", needs: [] },
  { id: "ore", needs: ["map"] },
  { id: "smith", needs: [] },
];

function order(list) {
  const done = [];
  const open = new Set();
  const visit = (id) => {
    if (done.includes(id)) return true;
    if (open.has(id)) return false;
    open.add(id);
    const ok = list.find((q) => q.id === id).needs.every((need) => visit(need));
    done.push(id);
    return ok;
  };
  return list.every((q) => visit(q.id)) ? done : null;
}

function mergeHours(spans) {
  const merged = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged;
}

onFlag(() => {
  out.push(order(quests).join(" "));
  quests[2].needs.push("dragon");
  out.push(order(quests) === null ? "a cycle" : "no cycle");
  out.push(mergeHours([[13, 15], [8, 10], [9, 12], [15, 18], [20, 22]]).map((s) => s.join("-")).join(" and "));
});
