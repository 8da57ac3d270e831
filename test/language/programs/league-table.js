// Makes a league table from match results.
const RESULTS = `
owls;bears;win
foxes;cats;draw
foxes;owls;win
cats;bears;loss
bears;foxes;loss
owls;cats;win
`;
const OPPOSITE = { win: "loss", loss: "win", draw: "draw" };

class Team {
  win = 0;
  draw = 0;
  loss = 0;

  constructor(name) {
    this.name = name;
  }

  get points() {
    return this.win * 3 + this.draw;
  }
}

onFlag(() => {
  const teams = [];
  const team = (name) => {
    let found = teams.find((t) => t.name === name);
    if (!found) teams.push((found = new Team(name)));
    return found;
  };
  for (const line of RESULTS.split("\n").filter((l) => l.length > 0)) {
    const [home, away, result] = line.split(";");
    team(home)[result] += 1;
    team(away)[OPPOSITE[result]] += 1;
  }
  teams.sort((a, b) => {
    if (a.points !== b.points) return b.points - a.points;
    return a.name < b.name ? -1 : 1;
  });
  for (const t of teams) out.push(`${t.name.padEnd(7)}| ${[t.win, t.draw, t.loss, t.points].join(" | ")}`);
});
