version: 2
scenarios:
  - name: the flag starts level 1, however the last game ended
    steps:
      - frames: 1
        setup:
          level: 2
          won: 1
          backdrop: level2
          Banner.visible: true
          Flag.x: 0
          Player.x: -100
          Player.direction: -90
          Player.speedY: 9
      - greenFlag: true
        frames: 1
        expect:
          - level == 1 && won == 0 && backdrop == "level1" && !Banner.visible
          - Flag.x == 205 && Flag.y == -52
          - Player.x == -200 && Player.y == -101 && Player.speedY == -1 && Player.onGround == 0
          - Player.direction == 90 && Player.rotationStyle == "left-right"

  - name: the player lands and walks 5 steps a frame
    steps:
      - &land { until: Player.onGround == 1, seconds: 1 }
      - { frames: 5, always: Player.x == -200 && Player.y == -114 && Player.speedY == 0 }
      - { hold: right arrow, frames: 10, expect: Player.x == -150 && Player.direction == 90 }
      - { hold: left arrow, frames: 4, expect: Player.x == -170 && Player.direction == -90 }
      - { hold: right arrow, frames: 1, expect: Player.x == -165 && Player.direction == 90 }

  - name: space and the up arrow jump 78 steps, and only from the ground
    steps:
      - *land
      - { hold: space, until: Player.speedY == 0, expect: Player.y == before(Player.y) + 78 && Player.onGround == 0 }
      - *land
      - { hold: up arrow, until: Player.speedY == 0, expect: Player.y == before(Player.y) + 78 }

  - name: a fall has a top speed, and ends on the ground from any height
    always: Player.speedY >= -12
    eventually: Player.speedY == -12
    steps:
      - *land
      - { setup: { Player.y: 100 }, until: Player.onGround == 1, expect: Player.y == -114 }
      - { setup: { Player.y: 103 }, until: Player.onGround == 1, expect: Player.y == -114 }
      - { setup: { Player.y: 106 }, until: Player.onGround == 1, expect: Player.y == -114 }
      - { setup: { Player.y: 109 }, until: Player.onGround == 1, expect: Player.y == -114 }
      - { setup: { Player.y: 95 }, until: Player.onGround == 1, expect: Player.y == -114 }

  - name: a wall stops the player
    steps:
      - *land
      - { setup: { Player.x: 50 }, hold: right arrow, seconds: 1, expect: Player.x == 85 && Player.y == -114 }

  - name: a ceiling ends a jump, and is no ground
    steps:
      - setup: { level: 2, broadcast: start level }
        frames: 2
      - setup: { Player.x: 60, Player.y: -95, Player.speedY: 13 }
        until: Player.speedY == 0
        frames: 3
        expect: Player.onGround == 0
      - setup: { Player.x: 60, Player.y: -95, Player.speedY: 8 }
        until: Player.speedY == 0
        frames: 8
        expect: Player.onGround == 0

  - name: lava sends the player back to the start
    steps:
      - *land
      - { hold: right arrow, until: Player.y < -120, seconds: 3 }
      - until: Player.x == -200
        seconds: 1
        expect: Player.y == -100 && Player.speedY == 0 && Player.onGround == 0 && level == 1

  - name: both levels can be won
    never: won == 0 && (Banner.visible || said("I made it!"))
    steps:
      - hold: right arrow
        input:
          - { key: space, while: Player.x >= -65 && Player.x < -40 || Player.x >= 50 && Player.x < 80 }
        until: level == 2
        seconds: 5
      - frames: 1
        expect: backdrop == "level2" && Flag.x == 205 && Flag.y == 28 && Player.x == -200 && won == 0
      - hold: right arrow
        input:
          - { key: space, while: Player.x >= -150 && Player.x < -130 }
          - { key: space, while: Player.x >= -35 && Player.x < -15 }
          - { key: space, while: Player.x >= 80 && Player.x < 100 }
        until: won == 1
        seconds: 6
      - until: Player.saying == "I made it!"
        seconds: 2
        expect:
          - level == 2 && sent("flag reached") == 2 && Player.onGround == 1
          - Banner.visible && Banner.x == -40 && Banner.y == 100
          - Banner.layer > Player.layer && Banner.layer > Flag.layer
