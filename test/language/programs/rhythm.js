// Judges key presses against the notes of a song.
const WINDOWS = [
  { name: "Perfect", within: 30, points: 300 },
  { name: "Good", within: 80, points: 100 },
  { name: "Late", within: 140, points: 50 },
];
const tally = { Perfect: 0, Good: 0, Late: 0, Miss: 0 };

function judge(notes, time, lane) {
  const note = notes.find((n) => !n.hit && n.lane === lane && Math.abs(n.time - time) <= WINDOWS.at(-1).within);
  if (note === undefined) return;
  note.hit = true;
  return WINDOWS.find((w) => Math.abs(note.time - time) <= w.within);
}

onFlag(() => {
  const notes = [0, 1, 0, 2, 1, 1, 3].map((lane, beat) => ({ lane, time: 500 * (beat + 1), hit: false }));
  const presses = [[510, 0], [1070, 1], [1500, 3], [1620, 0], [1995, 2], [2480, 1], [2500, 1], [3490, 3]];
  let score = 0, combo = 0, longest = 0;
  for (const press of presses) {
    const verdict = judge(notes, ...press);
    tally[verdict?.name ?? "Miss"]++;
    combo = verdict ? combo + 1 : 0;
    longest = Math.max(longest, combo);
    score += (verdict?.points || 0) * combo;
  }
  for (const [name, count] of Object.entries(tally)) out.push(name.padEnd(8, ".") + count);
  out.push(score);
  out.push(longest);
  out.push(notes.findIndex((n) => !n.hit));
});
