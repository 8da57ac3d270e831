// Counts fish that breed every week, far past what an array could hold one by one.
function population(ages, days) {
  const timers = new Array(9).fill(0);
  ages.forEach(age => timers[age]++);
  for (let day = 0; day < days; day += 1) {
    const parents = timers.shift();
    timers[6] += parents;
    timers.push(parents);
  }
  return timers.reduce((a, b) => a + b);
}

function withCommas(n) {
  const groups = [];
  for (let digits = n.toString(); digits.length > 0; digits = digits.slice(0, -3)) groups.unshift(digits.slice(-3));
  return groups.join(",");
}

onFlag(() => {
  [18, 80, 256].forEach(days => {
    out.push(days + " days: " + withCommas(population([3, 4, 3, 1, 2], days)));
  });
});
