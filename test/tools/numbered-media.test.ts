import { describe, expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { gameAt, STORES } from '../support/tools.ts';

const PAGE = 'sprites/Cat/main.js';
const SVG = APPLES['sprites/Apple/costumes/apple.svg'];

/** The cat's costumes, the backdrops and the cat's sounds all have these names. */
async function catWith(path: string, script: string, names = ['a', 'b', 'c', 'd']) {
  const pictures = ['stage', 'sprites/Cat'].flatMap((owner) =>
    names.map((name) => [`${owner}/costumes/${name}.svg`, SVG]),
  );
  const { agent } = await gameAt(path, { ...Object.fromEntries(pictures), [PAGE]: '' });
  for (const name of names) await agent('sound', { target: 'Cat', name, seconds: 0.01 });
  await agent('write', { file: PAGE, content: `onFlag(() => {\n  ${script}\n});\n` });
  return {
    agent,
    page: async () => (await agent('read', { file: PAGE })).content,
    said: async () => JSON.stringify((await agent('run', { frames: 2, screenshot: false })).said),
    remove: (name: string, more = {}) => agent('costume', { action: 'delete', target: 'Cat', name, ...more }),
  };
}

describe.each(STORES)('in %s', (path) => {
  test('a number still chooses the same costume, backdrop and sound after an earlier one is deleted', async () => {
    const script = [1, 3, 4]
      .map(
        (number) =>
          `switchCostume(${number}); switchBackdrop(${number}); say(join(costume("name"), backdrop("name")));`,
      )
      .join('\n');
    const { agent, page, said, remove } = await catWith(path, `${script} playSound(3);`);
    const before = await said();
    expect(before).toMatch(/aa.*cc.*dd/);
    await remove('b');
    await remove('b', { target: 'stage' });
    expect(await said()).toBe(before);
    await agent('sound', { action: 'delete', target: 'Cat', name: 'a' });
    expect(await page()).toMatch(/playSound\("?2"?\)/);
  });

  test.each([
    'switchCostume(2);',
    'switchCostume(random(3, 4));',
    'if (costume("number") == 3) hide();',
    'say(propertyOf("costume #", "Cat"));',
  ])('a delete that %s cannot follow is refused, until it is wanted anyway', async (script) => {
    const { remove } = await catWith(path, script);
    await expect(remove('b')).rejects.toThrow(/main.js:2.*Nothing was changed.*--anyway/);
    expect((await remove('b', { anyway: true })).renumbered).toMatchObject([{ file: PAGE, line: 2 }]);
  });

  test('an edit of the files that shifts a written number needs that page too', async () => {
    const { agent, said } = await catWith(path, 'switchCostume(3); say(costume("name"));');
    const file = 'sprites/Cat/sprite.json';
    const listing = JSON.parse((await agent('read', { file })).content);
    const ordered = (names: string) => {
      const costumes = [...names].map((name) => ({ name, file: `costumes/${name}.svg` }));
      return { file, content: JSON.stringify({ ...listing, costumes }) };
    };
    const drop = [ordered('acd'), { file: 'sprites/Cat/costumes/b.svg', delete: true }];
    for (const edits of [drop, [ordered('dcba')]])
      await expect(agent('patch', { edits })).rejects.toThrow(/other numbers.*main.js:2/);
    await agent('patch', { edits: [...drop, { file: PAGE, old: '3', new: '2' }] });
    expect(await said()).toContain('"c"');
  });
});

test("a new number that is another costume's name gives way to the name", async () => {
  const { said, remove } = await catWith('game', 'switchCostume(3); say(costume("name"));', ['2', 'b', 'c']);
  await remove('b');
  expect(await said()).toContain('"c"');
});

test('the last costume may go, since no number shifts', async () => {
  const { remove } = await catWith('game', 'if (costume("number") == 3) hide();');
  expect((await remove('d')).renumbered).toEqual([]);
});

test("a rename follows a comparison with that costume's name, and no other text", async () => {
  const script = 'if (costume("name") == "A" && backdrop("name") == "a") say("a");';
  const { agent, page } = await catWith('game', script);
  await agent('costume', { action: 'rename', target: 'Cat', name: 'a', newName: 'idle' });
  expect(await page()).toContain('costume("name") == "idle" && backdrop("name") == "a") say("a")');
});

test('a rename may not take over a number that chooses another costume', async () => {
  const { agent } = await catWith('game', 'switchCostume(2);');
  const rename = (name: string) => agent('costume', { action: 'rename', target: 'Cat', name, newName: '2' });
  await expect(rename('a')).rejects.toThrow('by the number 2');
  await rename('b');
});
