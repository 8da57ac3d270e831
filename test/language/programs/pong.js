// two paddles that follow the ball, written the way a beginner might
var ballx = 0
var bally = 0
var dx = 31
var dy = 17
var p1 = 0
var p2 = 0
var score1 = 0
var score2 = 0
var gameover = false

function follow(p, speed) {
  if (bally > p + speed) { return p + speed }
  else if (bally < p - speed) { return p - speed }
  else { return bally }
}

onFlag(function () {
  var frames = 0
  while (gameover == false) {
    frames = frames + 1
    ballx = ballx + dx
    bally = bally + dy
    if (bally > 170 || bally < -170) dy = dy * -1
    p1 = follow(p1, 9)
    p2 = follow(p2, 6)
    if (Math.abs(ballx) > 220) {
      var paddle
      if (ballx < 0) paddle = p1; else paddle = p2
      if (Math.abs(paddle - bally) < 40) {
        dx = -dx
      } else {
        if (ballx < 0) score2++; else score1++
        ballx = 0
        out.push("Score: " + score1 + " - " + score2)
      }
    }
    if (score1 == 3 || score2 == 3 || frames > 300) gameover = true
  }
  out.push("it took " + frames + " frames")
})
