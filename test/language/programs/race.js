// Three racers run through the same functions at once, each in its own script.
const TRACK = [3, 1, 4, 1, 5, 9, 2, 6];

function lap(racer, number) {
  const splits = [];
  for (const slope of TRACK) {
    racer.energy = Math.max(1, racer.energy - slope + racer.rest);
    splits.push(Math.round((100 * slope) / racer.energy));
    if (slope % racer.rest === 0) wait(0);
  }
  return { number, time: splits.reduce((a, b) => a + b, 0), worst: Math.max(...splits) };
}

function race(name, energy, rest) {
  const racer = { name, energy, rest };
  const laps = [1, 2, 3].map((number) => lap(racer, number));
  laps.sort((a, b) => a.time - b.time);
  out.push(`${name}: lap ${laps[0].number} in ${laps[0].time}, worst split ${laps.at(-1).worst}`);
}

onFlag(() => race("hare", 40, 1));
onFlag(() => race("tortoise", 12, 4));
onFlag(() => {
  wait(0);
  race("fox", 25, 3);
  race("old fox", 15, 2);
});
