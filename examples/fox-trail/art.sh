#!/bin/sh
# Makes the game's pixel art, letters and sounds. Run it in this folder after you change one.
set -e

PALETTE='{
  "k": "#2b1d2e", "w": "#fff6e8", "o": "#f58a33", "O": "#c8541e", "c": "#2f9bd6", "b": "#bfe8ff",
  "l": "#a6e05a", "g": "#6cc24a", "G": "#3f8f43", "t": "#c08a5a", "d": "#9a6240", "D": "#74452f",
  "y": "#ffd43b", "Y": "#e09b1a", "r": "#e5484d", "R": "#a52b45", "p": "#b07cf0", "P": "#7a4fc0",
  "s": "#cfd8e6", "S": "#7f8aa6"
}'

# A name, the centre in pixels from the top left, and the rows.
art() {
  gandi costume . --target Game --replace --palette "$PALETTE" --scale 2 \
    --name "$1" --rotation-center-x "$2" --rotation-center-y "$3" --pixels "$4"
}

sound() {
  gandi sound . --target Game --replace "$@"
}

art stand 9 9 '
......kk....kk..
.....kook..kook.
.....kwookkoowk.
.....kooooooook.
.....kooooooook.
.kk..koookookok.
kwwk.koookookok.
kwwk.kwwoooowwwk
kwook.kwwwwkwwk.
koook.kcccccck..
.koookcccowwk...
.kOoOkcoowwwk...
..kOOkooowwok...
...kkkooooook...
.....kOkkkOk....
.....kkk.kkk....'

art run 9 9 '
......kk....kk..
.....kook..kook.
.....kwookkoowk.
.....kooooooook.
.....kooooooook.
.kk..koookookok.
kwwk.koookookok.
kwwk.kwwoooowwwk
kwook.kwwwwkwwk.
koook.kcccccck..
.koookcccowwk...
.kOoOkcoowwwk...
..kOOkooowwok...
...kkoooooookk..
...kOOkkkkkOOOk.
...kkk.....kkk..

................
......kk....kk..
.....kook..kook.
.....kwookkoowk.
.....kooooooook.
.....kooooooook.
.kk..koookookok.
kwwk.koookookok.
kwwk.kwwoooowwwk
kwook.kwwwwkwwk.
koook.kcccccck..
.koookcccowwk...
.kOoOkcoowwwk...
..kOOkooowwok...
...kkkkOOkOk....
......kkkkkk....

......kk....kk..
.....kook..kook.
.....kwookkoowk.
.....kooooooook.
.....kooooooook.
.kk..koookookok.
kwwk.koookookok.
kwwk.kwwoooowwwk
kwook.kwwwwkwwk.
koook.kcccccck..
.koookcccowwk...
.kOoOkcoowwwk...
..kOOkooowwok...
...kkkooooook...
....kOOkkOOk....
....kkk..kkk....'

art jump 9 9 '
......kk....kk..
.....kook..kook.
.....kwookkoowk.
.....kooooooook.
.....kooooooook.
.kk..koookookok.
kwwk.koookookok.
kwwk.kwwoooowwwk
kwook.kwwwwkwwk.
koook.kcccccck..
.koookcccowwk...
.kOoOkcoowwwk...
..kOOkooowwok...
...kkoooooookk..
..kOOkkkkkkOOk..
..kkk......kk...'

art slime 7 5 '
.....kkkk.....
...kkppppkk...
..kpwwppppPk..
.kppwpppppPPk.
.kpppwkpwkpPk.
kppppwkpwkpPPk
kpppppppppPPPk
kppppppkkpPPPk
kPPpppppPPPPPk
.kkkkkkkkkkkk.

..............
..............
....kkkkkk....
..kkpwwpppkk..
.kppwppppppPk.
kppppwkpwkpPPk
kppppwkpwkpPPk
kppppppkkpPPPk
kPPpppppPPPPPk
.kkkkkkkkkkkk.'

art bee 7 5 '
...kk..kk.....
..kbbkkbbk....
..kbwbkwbk....
...kkkkkkkk...
..kyykyykyyyk.
.kyyykyykywkyk
kkyyykyykywkyk
.kYYYkYYkyyyyk
..kYYkYYkYYYk.
...kkkkkkkkk..

..............
..............
.kkkkk.kkk....
kbbwbkkkkkk...
..kyykyykyyyk.
.kyyykyykywkyk
kkyyykyykywkyk
.kYYYkYYkyyyyk
..kYYkYYkYYYk.
...kkkkkkkkk..'

art coin 5 5 '
...kkkk...
..kyyyyk..
.kywyyyYk.
kywyYYyyYk
kywyYyyyYk
kyyyYyyyYk
kyyyYyyyYk
.kyyyyyYk.
..kYYYYk..
...kkkk...

....kk....
...kyyk...
..kywyYk..
..kwyYYk..
..kwyYYk..
..kyyYYk..
..kyyYYk..
..kyyyYk..
...kYYk...
....kk....

....kk....
...kwyk...
...kwyk...
...kwyk...
...kwYk...
...kyYk...
...kyYk...
...kyYk...
...kYYk...
....kk....'

art heart 4 4 '
.kkk.kkk.
krrrkrrrk
krwrrrrrk
krrrrrrRk
.krrrrRk.
..krrRk..
...kRk...
....k....'

art grass 8 8 '
llllllllllllllll
lgllglllgllglllg
gggggggggggggggg
ggggGgggggggGggg
GggGDGggGGgGDGgG
DGGDDDGGDDGDDDGD
dDDdddDDddDdddDd
dddddddddddddddd
ddddddtddddDdddd
dddddddddddddddd
ddDddddddddddddd
ddddddddDDdddddd
ddddddddDDddddtd
ddtddddddddddddd
dddddddddddddddd
dddddDdddddddddd'

art dirt 8 8 '
dddddddddddddddd
ddtddddddddDDddd
dddddddddddDDddd
dddddDdddddddddd
ddddddddtddddddd
dDDddddddddddddd
dDDddddddddddtdd
dddddddddddddddd
ddddddtddddDdddd
dddddddddddddddd
ddDddddddddddddd
ddddddddDDdddddd
ddddddddDDddddtd
ddtddddddddddddd
dddddddddddddddd
dddddDdddddddddd'

art plank 8 8 '
kkkkkkkkkkkkkkkk
tttttttttttttttD
tdttttddttttttdD
dddddddddddddddD
kkkkkkkkkkkkkkkk
..kDk......kDk..
...k........k...'

art spikes 8 -1 '
...k.......k....
..ksk.....ksk...
..kwSk....kwSk..
.kwsSk...kwsSk..
.kwsSSk..kwsSSk.
kwssSSk.kwssSSk.
ksssSSSkksssSSSk'

art mushroom 8 1 '
....kkkkkkkk....
..kkrrwwrrrrkk..
.krrrrwwrrrwrrk.
krwwrrrrrrrrrrrk
krwwrrrrrwwrrrRk
kRRRRRRRRRRRRRRk
.kkkkkwwwwkkkkk.
.....kwwwsk.....
.....kwwssk.....'

art lamp 4 8 '
...kk...
..kSSk..
.kkkkkk.
.kSsSSk.
.kSSSSk.
.kSSSSk.
.kkkkkk.
..kDdk..
..kDdk..
..kDdk..
..kDdk..
..kDdk..
..kDdk..
..kDdk..
.kDDddk.
.kkkkkk.

...kk...
..kSSk..
.kkkkkk.
.kywyyk.
.kyyyyk.
.kyyyyk.
.kkkkkk.
..kDdk..
..kDdk..
..kDdk..
..kDdk..
..kDdk..
..kDdk..
..kDdk..
.kDDddk.
.kkkkkk.'

art flag 4 16 '
.kk...........
kyyk..........
kyYk..........
.kkkkkkkk.....
.kskrrrrrkkk..
.kskrrwrrrrrkk
.kskrwwwrrrrrk
.kskrrwrrrRRk.
.kskrrrrRRkk..
.kskRRRRkk....
.kskkkkk......
.ksk..........
.ksk..........
.ksk..........
.ksk..........
.ksk..........
.ksk..........
.ksk..........
.ksk..........
.ksk..........
.ksk..........
.ksk..........
kSSSk.........
kkkkk.........'

art flowers 6 -1 '
..w.........
.wyw.....r..
..w.....ryr.
..G..g...r..
g.G.g....G.g
.gG.g..g.Gg.
.gGGg...gG..'

art bush 8 0 '
......GGGG......
....GGglllGG....
...GgglgggggG...
.GGggggggrggGGG.
GgllggrggggGgllG
GglgggggggGggggG
GggrgggGgggggrgG
GGgggGGGGgggGGGG'

gandi costume . --target Game --glyphs --font Marker

for effect in coin jump hit powerup click win lose; do sound --effect $effect --volume 0.4; done
sound --name stomp --effect laser --seed 4 --volume 0.4

gandi sound . --target stage --replace --name theme --tempo 150 --volume 0.4 \
  --music 'pulse: E5 - G5 E5 C5 - D5 E5 | D5 - B4 G4 B4 - D5 . | C5 - E5 C5 A4 - B4 C5 | A4 C5 F5 - E5 - D5 . |
    E5 - G5 E5 C6 - B5 A5 | G5 - D5 B4 D5 - G5 . | A5 G5 F5 E5 D5 - G5 - | C5 - E5 - C5 - . .' \
  --music 'triangle: C3 . G3 . C3 . G3 . | G2 . D3 . G2 . D3 . | A2 . E3 . A2 . E3 . | F2 . C3 . F2 . G2 . |
    C3 . G3 . C3 . G3 . | G2 . D3 . G2 . D3 . | F2 . C3 . G2 . D3 . | C3 . G2 . C3 - . .' \
  --music 'drums 0.5: kick hat snare hat kick kick snare .'
