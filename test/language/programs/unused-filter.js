// A filter whose result nobody reads leaves a loop with nothing in it.
class Counter {
  constructor(count) {
    this.count = count;
  }
  step(items, name = 'a', rest = [1].reduce((kept) => kept.filter(() => name == undefined), items)) {
    'without screen refresh';
  }
}
onFlag(() => {
  const names = new Set(['a']);
  new Counter(1).step([new Counter(1)], undefined);
  for (const name of names) out.push(name);
});
