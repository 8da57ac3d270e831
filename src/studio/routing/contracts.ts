import type { Contract } from '../state/task.ts';
import type { Workflow } from '../terms.ts';

const TERMS: Record<Workflow, Pick<Contract, 'output' | 'done'> & { scope?: string[] }> = {
  build: {
    output: 'The feature, with its tests',
    done: ['A player can do what the goal says', 'A test fails without the change'],
  },
  debug: {
    output: 'The fix, with a test of the bug',
    done: ['The cause is fixed, and not only the symptom', 'A test fails without the fix'],
  },
  perf: {
    output: 'The faster code, with figures from before and after',
    done: ['The same scene measures faster', 'The game plays as it did'],
  },
  prototype: {
    output: 'Something playable that answers the question',
    done: ['It starts and can be played', 'The rest of the game is as it was'],
  },
  design: {
    scope: ['design/**', 'docs/**', '*.md'],
    output: 'A design document',
    done: ['Its rules have numbers and edge cases', 'It agrees with the game and the other documents'],
  },
  ship: {
    output: 'A game that is ready for release',
    done: ['The release build is made and plays', 'No cheat or debugging aid is left on'],
  },
  test: { output: "The tests' results", done: ['Every test has run and passed'] },
  review: {
    output: 'A verdict with its reasons',
    done: ['The change does what it sets out to do, and breaks nothing'],
  },
};

export const contractFor = (workflow: Workflow, goal: string): Contract => ({
  goal,
  scope: ['**'],
  input: [],
  ...TERMS[workflow],
});
