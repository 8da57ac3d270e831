version: 2
scenarios:
  - name: the flag starts the first wave, however the last game ended
    steps:
      - { frames: 30, setup: { score: 50, shields: 1, wave: 2 } }
      - greenFlag: true
        frames: 2
        expect:
          - score == 0 && shields == 3 && wave == 1
          - meteors.length == 1 && Meteor.clones.length == 1

  - name: the cannon moves, and stops at the edge
    steps:
      - { hold: right arrow, frames: 10, expect: Cannon.x == 80 }
      - { hold: left arrow, frames: 50, expect: Cannon.x == -220 }

  - name: a big meteor that is hit breaks into two small ones
    steps:
      - frames: 1
      - { setup: { 'meteors[0].x': 0 }, hold: space, frames: 1 }
      - until: score > 0
      - frames: 5
        expect:
          - score == 10 && Shot.clones.length == 0
          - meteors.length == 2 && meteors.every((it) => it.kind == "small")
          - meteors[0].x < 0 && meteors[1].x > 0
          - Meteor.clones.count((it) => it.costume == "small") == 2 && Meteor.clones.length == 2

  - name: a meteor turns back at the side
    steps:
      - frames: 1
      - setup: { 'meteors[0].x': 215, 'meteors[0].drift': 1 }
        frames: 10
        always: meteors[0].x <= 220
        expect: meteors[0].drift == -1

  - name: each meteor that lands costs a shield, and the third loses the game
    seeds: 3
    steps:
      - { until: wave == 2, expect: shields == 2 }
      - { until: sent("game over"), expect: shields == 0 }
      - { frames: 2, expect: Cannon.saying == "Lost in wave 2" }

  - name: a player who aims wins
    seeds: 5
    steps:
      - hold: space
        input:
          - { key: right arrow, while: 'meteors[0].x + meteors[0].drift * 12 > Cannon.x + 4' }
          - { key: left arrow, while: 'meteors[0].x + meteors[0].drift * 12 < Cannon.x - 4' }
        until: sent("game over")
      - { frames: 2, expect: [wave == 3, shields > 0, said("Saved")] }
