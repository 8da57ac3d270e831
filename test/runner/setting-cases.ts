// What each of a project's settings does to a run. Every runner is held to these.
import type { Project } from '../../src/project/model.ts';
import type { Recipe } from '../../src/runner/index.ts';
import * as b from './projects.ts';
import { block, game, onFlag, recipe, say, start, withSettings } from './projects.ts';

const box = (state: object) => ({ targets: [{}, state] });
const walkOff = [onFlag(block('motion_setx', { X: 1000 }))];
const manyClones = [onFlag(b.call('fill')), b.defineWithoutRefresh('fill', b.repeat(310, b.cloneMyself))];
const mouseX = [onFlag(say(block('sensing_mousex')))];
// The square's last pixel is centred 19.5 to the right, so it passes the edge only if its place is rounded up.
const nearEdge = [onFlag(block('motion_setx', { X: 220.5 }), say(b.touching('_edge_')))];
const withMouse = recipe(start(1, [{ frame: 0, x: 10.25, y: 0 }]));

export const SETTING_CASES: { name: string; project: Project; played: Recipe; expected: object }[] = [
  {
    name: 'at 60 frames a second, a frame is 16 milliseconds',
    project: game([onFlag(b.forever(say(block('sensing_timer'))))], withSettings('{"framerate":60}')),
    played: recipe(start(3)),
    expected: { frameRate: 60, bubbles: [{ text: '0.03' }] },
  },
  {
    name: 'a wider stage moves the fence',
    project: game(walkOff, withSettings('{"width":640}')),
    played: recipe(start(1)),
    expected: { stageSize: [640, 360], ...box({ x: 325 }) },
  },
  {
    name: 'a click on a tall stage lands on the sprite under it',
    project: game([[block('event_whenthisspriteclicked'), say('hit')]], {
      ...withSettings('{"width":270,"height":480}'),
      sprite: { x: 100, y: -200 },
    }),
    played: recipe(start(2, [{ frame: 0, x: 100, y: -200, isDown: true }])),
    expected: { said: ['hit'] },
  },
  {
    name: 'without fencing a sprite leaves the stage',
    project: game(walkOff, withSettings('{"runtimeOptions":{"fencing":false}}')),
    played: recipe(start(1)),
    expected: box({ x: 1000 }),
  },
  {
    name: 'clones stop at 300',
    project: game(manyClones),
    played: recipe(start(1)),
    expected: { clones: { Box: 300 } },
  },
  {
    name: 'the clone limit can be lifted',
    project: game(manyClones, withSettings('{"runtimeOptions":{"maxClones":Infinity}}')),
    played: recipe(start(1)),
    expected: { clones: { Box: 310 } },
  },
  { name: 'the mouse is on whole numbers', project: game(mouseX), played: withMouse, expected: { said: ['10'] } },
  {
    name: 'without the other limits the mouse has fractions',
    project: game(mouseX, withSettings('{"runtimeOptions":{"miscLimits":false}}')),
    played: withMouse,
    expected: { said: ['10.25'] },
  },
  {
    name: 'a sprite is drawn on whole pixels',
    project: game(nearEdge),
    played: recipe(start(1)),
    expected: { said: ['true'] },
  },
  {
    name: 'with the high-quality pen a sprite is drawn between pixels',
    project: game(nearEdge, withSettings('{"hq":true}')),
    played: recipe(start(1)),
    expected: { said: ['false'] },
  },
  {
    name: 'a cloud variable is an ordinary one',
    project: game([onFlag(b.change('☁ best', 5))], { stage: { variables: { '☁ best': ['☁ best', 1, true] } } }),
    played: recipe(start(1)),
    expected: { targets: [{ variables: { '☁ best': '6' } }, {}] },
  },
];
