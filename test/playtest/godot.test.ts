// What needs no Godot. test/hosts/godot4.test.ts plays in a real one.
import { expect, test } from 'vitest';
import { marked, repeatable, withRepeatableScripts } from '../../src/engines/godot/play/rewrite.ts';
import { COINS } from '../hosts/support/coins.ts';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';

test('only code is made repeatable, and not texts, comments or functions of the project', () => {
  const kept = 'print("randomize()") # randomize()\nvar s = """\nTime.get_ticks_msec()"""\nmy_randomize()';
  expect(repeatable(kept, [])).toBe(kept);
  expect(repeatable('rng.randomize()\r\nrandomize()', [])).toMatch(
    /^rng\.set_seed\(randi\(\)\)\r\npreload\(.*\)\.skip\(\)$/,
  );
  expect(repeatable('deck.randomize()', ['randomize'])).toBe('deck.randomize()');
  expect(withRepeatableScripts('script/source = "f(\\"a\\")\nrandomize()\n"', [])).toMatch(
    /^script\/source = "f\(\\"a\\"\)\npreload\(\\".*\\"\)\.skip\(\)\n"$/,
  );
});

test('a new scene is handed over whole, or else left alone', () => {
  const made = (source: string) => repeatable(source, []).replace(/preload\("res:..addons[^)]*\)\./g, '');
  expect(made('add(load("a)").instantiate(), all[f(1)].b.instantiate() as A)')).toBe(
    'add(made(load("a)").instantiate()), made(all[f(1)].b.instantiate()) as A)',
  );
  const odd =
    'x = $A/B.scene.instantiate()\nreturn(a).instantiate()\ny = a \\\n .b.instantiate()\nz = $"A".b.instantiate()';
  expect(made(odd)).toBe(odd);
});

test('each statement of a function is marked, on its own line', () => {
  const source = [
    'var a = 1',
    'func f(b,',
    '\t\tc):',
    '\tif b: # (',
    '\t\tg(1,',
    '\t\t\t2)',
    '\telse:',
    '\t\tpass',
    '\tmatch c:',
    '\t\t1, 2:',
    '\t\t\treturn "\\":"',
    '\t@warning_ignore("unused_variable")',
    '\tvar d = b \\',
    '\t\t+ c',
    'var e = 2',
  ].join('\n');
  const lines: number[] = [];
  expect(marked(source, (line) => lines.push(line)).split('\n')).toHaveLength(15);
  expect(lines).toEqual([4, 5, 9, 11]);
});

test.each([
  [['halt'], /E_UNSUPPORTED: .* is a Godot project/],
  [['run', '--ticks', 5], /E_USAGE: "ticks" does not work on a Godot project/],
  [['run', '--scene', 'levl.tscn'], /E_NOT_FOUND: .*Did you mean "level.tscn"/],
  [['run', '--hold', 'move_rihgt'], /E_INPUT: .*Did you mean "move_right"/],
  [['run', '--input', '[{"frame":0,"answer":"a"}]'], /E_INPUT: .*unknown field "answer"/],
  [['assert', 'Gmae.lives == 1'], /E_CONDITION: .*Did you mean "Game"/],
  [['assert', 'node("Coin").queue_free()'], /E_CONDITION: .*changes nothing/],
  [['run'], /E_NO_ENGINE: .*GODOT_BIN/],
])('%j is refused on a Godot project', (words, message) => {
  const gandi = cli(tempFolder(COINS), { env: { GODOT_BIN: 'no-such-godot' } });
  expect(gandi(...words)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test('a Godot 3 project is not played, and a Scratch project has no scene', () => {
  expect(cli(tempFolder({ 'project.godot': 'config_version=4\n' }))('run').stderr).toMatch(/E_UNSUPPORTED: .*Godot 3/);
  expect(cli(tempFolder({ 'stage/main.js': '' }))('run', '--scene', 'a').stderr).toMatch(/E_USAGE: "scene"/);
});
