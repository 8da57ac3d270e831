// The XML that test frameworks write. Each reader gives nothing for a report that is missing or cut short.
import { DomUtils, parseDocument } from 'htmlparser2';
import { fileIn } from '../../engines/compiler.ts';
import type { TestCase } from '../../engines/job.ts';

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const all = (name: string, within: Parameters<typeof DomUtils.getElementsByTagName>[1]) =>
  DomUtils.getElementsByTagName(name, within);
const textIn = (element: Element | undefined) => (element ? DomUtils.textContent(element) : '');
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** GUT before 9.4 does not escape its messages. */
const shielded = (xml: string) =>
  xml.replace(
    /(<(failure|skipped) message="(?:failed|pending)">)(?!<!\[CDATA\[)(.*?)(<\/\2>)/gs,
    (_, open: string, _name, text: string, close: string) =>
      open + text.replaceAll('&', '&amp;').replaceAll('<', '&lt;') + close,
  );

function junitCase(element: Element, suite: Element): TestCase {
  const { name, classname = '', status } = element.attribs;
  // GUT names a script and its inner class, and gdUnit4 a folder and a suite.
  const script = suite.attribs.package === undefined ? classname : `${suite.attribs.package}/${classname}.gd`;
  const home = script.replace(/^(res:\/)?\//, '');
  const id = `${home}::${name}`;
  const faults = [...all('failure', element), ...all('error', element)];
  if (faults.length || status === 'fail') {
    const problems = faults.map((fault) => {
      const message = oneLine(textIn(fault)) || (fault.attribs.message ?? '');
      const line = /at line (\d+)$/.exec(message) ?? /\.gd:(\d+)/.exec(fault.attribs.message ?? '');
      return { message, file: home.replace(/(?<=\.gd)\..*/, ''), line: line ? Number(line[1]) : undefined };
    });
    return { id, outcome: 'failed', problems };
  }
  const provedNothing = all('skipped', element).length > 0 || (status !== undefined && status !== 'pass');
  return { id, outcome: provedNothing ? 'skipped' : 'passed' };
}

/** The JUnit of GUT and of gdUnit4. */
export function readJunit(xml: string): TestCase[] | undefined {
  if (!/<\/testsuites>\s*$/.test(xml)) return undefined;
  return all('testsuite', parseDocument(shielded(xml), { xmlMode: true })).flatMap((suite) =>
    all('testcase', suite).map((element) => junitCase(element, suite)),
  );
}

/** Unity's NUnit 3. Suites repeat their cases' failures, so only cases count. */
export function readNunit(xml: string, root: string): TestCase[] | undefined {
  if (!/<\/test-run>\s*$/.test(xml)) return undefined;
  return all('test-case', parseDocument(xml, { xmlMode: true })).map((element): TestCase => {
    const { fullname: id = '', result = '' } = element.attribs;
    if (!result.startsWith('Failed')) return { id, outcome: result === 'Passed' ? 'passed' : 'skipped' };
    const places = [...textIn(all('stack-trace', element)[0]).matchAll(/(?: in |\(at )(.+):(\d+)\)?\s*$/gm)];
    const [, path, line] = places.find(([, file]) => /(^|[\\/])Assets[\\/]/.test(file!)) ?? [];
    const place = path ? { file: fileIn(root, path), line: Number(line) } : {};
    return { id, outcome: 'failed', problems: [{ message: oneLine(textIn(all('message', element)[0])), ...place }] };
  });
}
