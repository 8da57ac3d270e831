// Sorts scores by insertion.
function insertionSort(values) {
  for (let i = 1; i < values.length; i++) {
    const value = values[i];
    let j = i - 1;
    while (j >= 0 && values[j] > value) {
      values[j + 1] = values[j];
      j--;
    }
    values[j + 1] = value;
  }
}

onFlag(() => {
  const scores = [];
  let seed = 7;
  for (let i = 0; i < 150; i++) {
    seed = (seed * 75 + 74) % 65537;
    scores.push(seed % 1000);
  }
  insertionSort(scores);
  for (let i = 0; i < scores.length; i += 15) out.push(scores[i]);
});
