import type { TestOutcomes } from '../../engines/engine.ts';
import type { Candidate } from '../git/candidate.ts';
import type { EngineId } from '../terms.ts';

const TEST = /(^|\/)(tests?|specs?)\/|(^|\/)test_[^/]*$|[._-](test|spec)s?\.[^/]+$/i;
/** Letter case tells `JumpTest.cs` from `Contest.cs`. */
const TEST_CLASS = /Tests?\.(cs|cpp)$/;
const GODOT_FRAMEWORK = /^(addons\/(gut|gdUnit4)\/|\.gutconfig\.json$)/;
const HOLDS_NO_TESTS = /(^|\/)\.[^/]*$|\.(md|png|jpe?g|svg|wav|mp3|ogg|import|uid|tscn|tres)$/i;

export const isTestFile = (file: string): boolean => TEST.test(file) || TEST_CLASS.test(file);

/** The tests and what runs them, as against the game. A Scratch sprite may well be named Test. */
export const isOfTests = (file: string, engine: EngineId): boolean =>
  engine === 'scratch' && /^(sprites|stage)\//.test(file) ? false : isTestFile(file) || GODOT_FRAMEWORK.test(file);

/** A file that only moved among the tests is not deleted. */
export const deletedTests = ({ changes }: Candidate): string[] =>
  changes
    .filter(({ file, to }) => !to && isTestFile(file) && !HOLDS_NO_TESTS.test(file))
    .filter(({ from }) => !changes.some(({ file, to }) => to?.id === from!.id && isTestFile(file)))
    .map(({ file }) => file);

/** Only in Scratch and Godot does a test's id name its file. */
export function unrunTests({ changes }: Candidate, engine: EngineId, tests: TestOutcomes | undefined): string[] {
  if (!tests || (engine !== 'scratch' && engine !== 'godot')) return [];
  const ran = [...tests.passed, ...tests.failed];
  return changes
    .filter(({ file, from }) => !from && isOfTests(file, engine))
    .filter(({ file }) => !GODOT_FRAMEWORK.test(file) && !HOLDS_NO_TESTS.test(file))
    .filter(({ file }) => !ran.some((id) => id.startsWith(file)))
    .map(
      ({ file }) =>
        `${file} was added among the tests, but no test in it ran. "guide engines" says which files are run.`,
    );
}
