import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { agentIn, STORES } from '../support/tools.ts';

describe('new', { timeout: 120_000 }, () => {
  test.each([
    ['catch', 'scratch'],
    ['shooter', 'turbowarp'],
    ['platformer', 'gandi'],
    ['scroller', 'scratch'],
  ])('the template %s, for %s, has no fault and passes its scenarios', async (template, editor) => {
    const agent = agentIn(tempFolder());
    expect((await agent('new', { template, for: editor })).text).toContain('tests/game.yaml');
    expect((await agent('verify')).text).toContain('0 errors, 0 warnings');
    expect(await agent('test')).toMatchObject({ passed: true });
  });

  test('a template as an .sb3 keeps its source, and says that it has no scenarios', async () => {
    const { text } = await agentIn(tempFolder())('new', { path: 'a.sb3', template: 'shooter' });
    expect(text).toMatch(/lib\/meteors.js.*scenarios come only with a folder/s);
    expect(text).not.toContain('tests/');
  });

  test.each(STORES)("%s takes only its own editor's blocks, also for a later client", async (path) => {
    const page = { path, file: 'sprites/Sprite1/main.js', content: 'onFlag(() => { say(lastKeyPressed()); });' };
    const [scratch, turbowarp] = [tempFolder(), tempFolder()];
    await agentIn(scratch)('new', { path });
    await agentIn(turbowarp)('new', { path, for: 'turbowarp' });
    await expect(agentIn(scratch)('write', page)).rejects.toThrow(/TurboWarp/i);
    expect((await agentIn(turbowarp)('write', page)).changed).toContain(page.file);
  });

  test('a template takes no sprite', async () => {
    await expect(agentIn(tempFolder())('new', { template: 'catch', sprite: 'Cat' })).rejects.toThrow(/own sprites/);
  });
});
