// 贪吃蛇：按预先写好的按键移动，吃到食物就变长。
const 宽 = 8;
const 高 = 6;
const 方向表 = { 上: { x: 0, y: 1 }, 下: { x: 0, y: -1 }, 左: { x: -1, y: 0 }, 右: { x: 1, y: 0 } };
let 蛇 = [];
let 食物 = [];
let 分数 = 0;

function 相同(甲, 乙) {
  return 甲.x == 乙.x && 甲.y == 乙.y;
}

function 前进(按键) {
  const 头 = { x: 蛇[0].x + 方向表[按键].x, y: 蛇[0].y + 方向表[按键].y };
  if (头.x < 0 || 头.x >= 宽 || 头.y < 0 || 头.y >= 高) return "撞墙";
  if (蛇.some((节) => 相同(节, 头))) return "咬到自己";
  蛇.unshift(头);
  if (食物.length > 0 && 相同(头, 食物[0])) {
    食物.shift();
    分数 += 10;
  } else {
    蛇.pop();
  }
  return "";
}

onFlag(() => {
  蛇 = [{ x: 2, y: 2 }, { x: 1, y: 2 }];
  食物 = [{ x: 4, y: 2 }, { x: 4, y: 4 }, { x: 3, y: 4 }];
  分数 = 0;
  for (const 按键 of "右右上上左下右右") {
    const 结果 = 前进(按键);
    out.push("长度" + 蛇.length + "，分数" + 分数);
    if (结果) {
      out.push("游戏结束：" + 结果);
      break;
    }
    wait(0);
  }
});
