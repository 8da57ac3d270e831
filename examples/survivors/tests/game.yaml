version: 2
scenarios:
  - name: the title waits until space starts the game
    steps:
      - { frames: 20, expect: screen == "title" }
      - { hold: space, frames: 2, expect: [screen == "play", '!played("dash")'] }

  - name: a pause holds everything still
    steps:
      - { hold: space, frames: 3 }
      - { seconds: 3 }
      - { hold: p, frames: 5, expect: screen == "paused" }
      - hold: d
        frames: 20
        expect:
          - Game.tick == before(Game.tick)
          - Game.hero.x == 0
          - Game.enemies[0].x == before(Game.enemies[0].x)
      - { hold: p, frames: 5, expect: screen == "play" }

  - name: the hero aims alone, and enemies die
    seeds: 3
    always: Game.enemies.every(it => it.hp > 0)
    steps:
      - { hold: space, frames: 3 }
      - { seconds: 10, expect: Game.hero.kills > 0 }

  - name: a dash is fast, and must rest
    steps:
      - { hold: space, frames: 2 }
      - { frames: 10 }
      - { hold: [space, d], frames: 6, expect: Game.hero.x == 66 }
      - { hold: [space, d], frames: 30, expect: Game.hero.x == 156 }

  - name: a boar winds up, rushes and hurts
    steps:
      - { hold: space, frames: 2 }
      - until: Game.enemies.length == 1
      - setup:
          Game.hero.reload: 999
          Game.enemies[0].kind: boar
          Game.enemies[0].x: 130
          Game.enemies[0].y: 0
          Game.enemies[0].wait: 0
        until: Game.enemies[0].state == Game.WINDUP
        frames: 2
      - { until: 'Game.enemies[0].state == Game.RUSH', frames: 21, expect: Game.hero.hp == 5 }
      - { until: Game.hero.hp == 4, frames: 18 }

  - name: a level offers three powers, for a key or a click
    steps:
      - { hold: space, frames: 2 }
      - { setup: { Game.hero.xp: 7 }, frames: 2, expect: [screen == "choose", Game.hero.level == 2, Game.offers.length == 3] }
      - { setup: { Game.offers: [FLAME, LIFE, WISP] }, hold: '2', frames: 2, expect: [screen == "play", Game.hero.hp == 6] }
      - { setup: { Game.hero.xp: 11 }, frames: 2, expect: screen == "choose" }
      - setup: { Game.offers: [FLAME, LIFE, WISP] }
        input: [{ frame: 0, x: 145, y: 0, click: true }]
        frames: 4
        expect: [screen == "play", Game.wisps.length == 1]

  - name: the last heart ends the game, and R starts afresh
    steps:
      - { hold: space, frames: 2 }
      - setup: { Game.hero.hp: 1, Game.hero.kills: 9, Game.hero.reload: 999, Game.ranks.FLAME: 2 }
        until: screen == "lost"
        seconds: 10
      - hold: r
        frames: 2
        expect: [screen == "play", Game.hero.hp == 5, Game.hero.kills == 0, Game.ranks.FLAME == 0, Game.enemies.length == 0]

  - name: the king comes last, fires rings, and his death wins
    steps:
      - { hold: space, frames: 2 }
      - { setup: { Game.wave: 2, Game.tick: 1199 }, frames: 1, expect: [Game.wave == 3, Game.enemies.some(it => it.kind == "king")] }
      - { until: 'Game.shots.filter(it => it.kind == "hex").length == 12', seconds: 2 }
      - { setup: { Game.ranks.FLAME: 300 }, until: screen == "won", seconds: 10 }

  - name: a save code brings back the wave and the powers
    steps:
      - { hold: space, frames: 2 }
      - setup: { Game.ranks.FLAME: 1, Game.ranks.HASTE: 2, Game.ranks.LIFE: 1, Game.tick: 1048 }
        frames: 2
        expect: [Game.wave == 2, Game.code == "MLLCWB2CR"]
      - { setup: { Game.wave: 1, Game.ranks.HASTE: 0, Game.ranks.LIFE: 0 }, frames: 1 }
      - greenFlag: true
        hold: l
        input: [{ answer: MLLCWB2CR, when: asking() }]
        frames: 8
        expect: [screen == "play", Game.wave == 2, Game.hero.hp == 6, Game.hero.level == 5, Game.ranks.HASTE == 2]

  - name: a bad code is refused
    hold: l
    input: [{ answer: AAAAAAAAA, when: asking() }]
    frames: 8
    expect: [screen == "title", Game.notice == "BAD CODE"]
