// Scores games of bowling, with strikes, spares and the extra balls of the last frame.
class Bowling {
  #rolls = [];

  roll(pins) {
    this.#rolls.push(pins);
    return this;
  }

  get score() {
    let total = 0;
    let at = 0;
    for (let frame = 0; frame < 10; frame++) {
      const [first, second, third = 0] = this.#rolls.slice(at, at + 3);
      if (first === 10) {
        total += 10 + second + third;
        at += 1;
      } else {
        total += first + second + (first + second === 10 ? third : 0);
        at += 2;
      }
    }
    return total;
  }

  static of(rolls) {
    const game = new Bowling();
    rolls.forEach((pins) => game.roll(pins));
    return game;
  }
}

onFlag(() => {
  out.push(Bowling.of(Array(12).fill(10)).score);
  out.push(Bowling.of(Array(21).fill(5)).score);
  out.push(Bowling.of([10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1]).score);
  out.push(Bowling.of(Array(18).fill(0)).roll(3).roll(4).score);
});
