version: 2
scenarios:
  - name: a bot that runs in circles can win
    seeds: [5]
    input:
      - { key: space, when: screen == "title" }
      - { key: '1', when: screen == "choose" }
      - { key: d, while: sin(Game.tick * 1.5) > 0.38 }
      - { key: a, while: sin(Game.tick * 1.5) < -0.38 }
      - { key: w, while: cos(Game.tick * 1.5) > 0.38 }
      - { key: s, while: cos(Game.tick * 1.5) < -0.38 }
    until: screen == "won" || screen == "lost"
    seconds: 240
    expect: screen == "won"
