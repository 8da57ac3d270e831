version: 2
scenarios:
  - name: the flag shows the title, however the last game ended
    steps:
      - { frames: 5, setup: { screen: lost, lives: 0, coins: 9 } }
      - { greenFlag: true, frames: 2, expect: screen == "title" && lives == 3 && coins == 0 }
      - { hold: right arrow, frames: 10, expect: fox.x == -160 }

  - name: the menu changes the language, and starts any level
    steps:
      - { input: [{ frame: 1, x: 0, y: -59, click: true }], frames: 5, expect: word("play") == "开始游戏" }
      - { input: [{ frame: 1, x: 0, y: -17, click: true }], frames: 5, expect: screen == "levels" }
      - input: [{ frame: 1, x: 0, y: -59, click: true }]
        expect: screen == "play" && level == 2 && Stage.backdrop == "night"

  - name: the fox collects coins, and the view follows it
    steps:
      - &start { hold: enter, frames: 2 }
      - { hold: right arrow, frames: 60, expect: [coins == 3, camera.x > 100] }

  - name: a held key jumps three tiles, and a tap only one
    steps:
      - *start
      - { hold: space, frames: 30, eventually: fox.y > -102 + 96, expect: fox.onGround }
      - frames: 1
      - { hold: space, frames: 1 }
      - { frames: 20, always: fox.y < -102 + 40, eventually: fox.y > -102 + 20, expect: fox.onGround }

  - name: P pauses the fox and its enemies
    steps:
      - *start
      - { hold: p, frames: 1, expect: screen == "paused" }
      - { hold: right arrow, frames: 10, expect: 'fox.x == -160 && enemies[0].x == before(enemies[0].x)' }
      - { hold: p, frames: 1, expect: screen == "play" }
      - frames: 1
      - { hold: p, frames: 2 }
      - { input: [{ frame: 1, x: 0, y: -17, click: true }], expect: screen == "title" }

  - name: landing on a slime beats it, and walking into one costs a life
    steps:
      - *start
      - { setup: { fox.x: 570, fox.y: -50 }, until: enemies.length == 1, expect: lives == 3 && fox.vy > 0 }
      - { setup: { fox.x: 1200, fox.y: -102, fox.vy: 0 }, until: lives == 2, expect: fox.x == -160 }
      # It is safe for a moment.
      - { setup: { fox.x: 1200, 'enemies[0].x': 1200 }, frames: 10, expect: lives == 2 && fox.safe == 35 }

  - name: after a checkpoint, a fall starts again from there
    steps:
      - *start
      - { setup: { fox.x: 770, fox.y: -38 }, hold: right arrow, until: lives == 2 }
      - expect: fox.x > 780 && fox.x < 820

  - name: the last life ends the game, which can be tried again
    steps:
      - *start
      - { setup: { lives: 1, coins: 5, fox.x: 370, fox.y: -150 }, until: screen == "lost" }
      - { hold: enter, frames: 2, expect: screen == "play" && lives == 3 && coins == 0 }

  - name: a player who jumps at slimes, and in the right columns of each level, gets home unhurt
    always: lives == 3
    steps:
      - *start
      - &run
        hold: right arrow
        input:
          - key: space
            while: >-
              fox.vy > 0 || (fox.onGround && (
                [[10, 17, 28, 29, 35, 48], [8, 14, 21, 22, 27, 35, 47, 53], [6, 11, 17, 18, 21, 22, 26, 35, 40, 49, 56]][level]
                  .includes(Math.floor((fox.x + 240) / 32)) ||
                enemies.some((it) => it.x > fox.x && it.x < fox.x + 55 && Math.abs(it.y - fox.y) < 20)))
        until: screen != "play"
        seconds: 30
      - { hold: enter, frames: 2, expect: level == 1 }
      - *run
      - { hold: enter, frames: 2, expect: level == 2 }
      - *run
      - expect: screen == "won" && coins > 10
