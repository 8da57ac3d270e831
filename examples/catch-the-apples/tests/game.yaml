version: 2
scenarios:
  - name: the flag sets everything up, however the last game ended
    steps:
      - frames: 1
        setup: { score: 3, landed: 2, Basket.x: 100, Basket.y: 0, Apple.visible: true }
      - greenFlag: true
        frames: 1
        expect:
          - score == 0 && landed == 0 && isShown(score)
          - Basket.x == 0 && Basket.y == -150
          - '!Apple.visible'

  - name: the arrow keys move the basket 8 steps a frame
    always: Basket.y == -150
    steps:
      - { frames: 5, expect: Basket.x == 0 }
      - { hold: right arrow, frames: 10, expect: Basket.x == 80 }
      - { hold: left arrow, frames: 15, expect: Basket.x == -40 }
      - { frames: 5, expect: Basket.x == -40 }

  - name: an apple starts at the top each second, and falls 6 steps a frame
    seeds: 20
    always: Apple.clones.every(a => a.visible && abs(a.x) <= 200)
    steps:
      - { frames: 1, expect: Apple.clones.length == 1 && Apple.clones.oldest().y == 164 }
      - { frames: 10, expect: Apple.clones.oldest().y == 104 }
      - { until: Apple.clones.length == 2, expect: time > 1 && time < 1.15 }

  - name: apples fall on both sides
    seeds: [1, 2, 3]
    seconds: 5
    eventually:
      - Apple.clones.some(a => a.x < -20)
      - Apple.clones.some(a => a.x > 20)

  - name: a caught apple scores, pops and is gone
    seeds: 20
    steps:
      - input: &chase
          - { key: right arrow, while: Apple.clones.lowest().x > Basket.x + 8 }
          - { key: left arrow, while: Apple.clones.lowest().x < Basket.x - 8 }
        until: landed > 0
        expect:
          - score == 1 && landed == 1 && played("pop") == 1
          - Apple.clones.length == 1 && time < 1.7

  - name: the game ends after five apples, and tells the score
    seeds: 20
    never: landed < 5 && (sent("game over") || Basket.saying != "")
    steps:
      - { input: *chase, until: sent("game over"), seconds: 10 }
      - seconds: 3
        expect:
          - score >= 3 && played("pop") == score
          - landed == 5 && Apple.clones.length == 0
          - 'Basket.saying == `You caught ${score} of 5!`'

  - name: a missed apple falls to the ground and scores nothing
    seeds: 20
    always: score == 0 && !played("pop")
    steps:
      - frames: 1
      - setup: { 'Apple.clones.oldest().x': 150, Basket.x: -240 }
        until: Apple.clones.oldest().y < -170
        expect: landed == 0 && Apple.clones.oldest().y == -172
      - { frames: 1, expect: landed == 1 && Apple.clones.length == 1 }
