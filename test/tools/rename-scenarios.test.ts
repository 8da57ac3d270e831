import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folders.ts';
import { gameAt, STORES } from '../support/tools.ts';

const SCENARIOS = `version: 2
scenarios:
  - name: score
    setup:
      score: 1
      Apple.speed: 3
    input:
      - { key: space, while: Basket.x < 0 }
    expect:
      - score > 0
      - said("score") || Apple.touching("Basket")
      - Basket.nothing == 1
`;

describe.each(STORES)('in %s', (path) => {
  const file = path === 'game' ? 'game/tests/game.yaml' : 'tests/game.yaml';

  test.each([
    ['variable', { action: 'rename', name: 'score', newName: 'points' }, [5, 10]],
    ['variable', { action: 'delete', name: 'speed' }, [6]],
    ['sprite', { action: 'rename', target: 'Basket', name: 'Bowl' }, [8, 11]],
    ['sprite', { action: 'duplicate', target: 'Basket' }, []],
  ])('%s %j names the scenario lines that it breaks', async (tool, input, lines) => {
    const { agent, folder } = await gameAt(path);
    writeFiles(folder, { [file]: SCENARIOS });
    const { text, scenarios = [] } = await agent(tool, input);
    expect(scenarios).toEqual(lines.map((line) => ({ file, line })));
    expect(text.match(/\S+\.yaml:\d+/g) ?? []).toEqual(lines.map((line) => `${file}:${line}`));
  });
});
