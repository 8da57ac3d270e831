import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Diagnostic } from '../../src/base/diagnostic.ts';
import { GandiError } from '../../src/base/errors.ts';
import { compileXml } from '../../src/pages/xml/compile.ts';
import { scriptsOf, writeScripts } from '../../src/project/scripts/index.ts';
import { applyXml, xmlOf } from '../../src/tools/scripts/xml.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { projects, visible } from '../support/generated.ts';
import { blocksOf, CAT, errorsOf, read, targetNamed, withCatPage } from '../support/pages.ts';

const SETTINGS = { seed: 20_240_607, numRuns: 300 };

const block = (type: string, ...parts: string[]) => `<block type="${type}">${parts.join('')}</block>`;
const field = (name: string, value: string) => `<field name="${name}">${value}</field>`;
const value = (name: string, held: string) => `<value name="${name}">${held}</value>`;
const shadow = (type: string, name: string, text: string) => `<shadow type="${type}">${field(name, text)}</shadow>`;
const next = (following: string) => `<next>${following}</next>`;
const onFlag = (first: string) => block('event_whenflagclicked', next(first));
const JUMP = block(
  'procedures_definition',
  `<mutation proccode="jump %s" argumentnames='["height"]' argumentdefaults='[""]' warp="true"/>`,
  next(block('motion_changeyby', value('DY', block('argument_reporter_string_number', field('VALUE', 'height'))))),
);

function applied(xml: string, before = withCatPage('')): Snapshot {
  const cat = targetNamed(before, 'Cat');
  return applyXml(before, cat, { from: 0, to: scriptsOf(cat).length }, xml);
}

function faultsOf(xml: string): Diagnostic[] {
  try {
    return errorsOf(applied(xml));
  } catch (error) {
    if (!(error instanceof GandiError)) throw error;
    return error.details!.diagnostics as Diagnostic[];
  }
}

test('a menu with the wrong shadow and its spoken name becomes the real menu', () => {
  const clone = block('control_create_clone_of', value('CLONE_OPTION', shadow('clone_menu', 'TARGET', 'myself')));
  const [menu] = blocksOf(targetNamed(applied(onFlag(clone)), 'Cat'), 'control_create_clone_of_menu');
  expect(menu).toMatchObject({ shadow: true, fields: { CLONE_OPTION: ['_myself_', null] } });
});

test('broadcast_msg as a shadow becomes a message that the stage lists', () => {
  const after = applied(block('event_broadcast', value('BROADCAST_INPUT', shadow('broadcast_msg', 'NAME', 'go'))));
  const [[id, name]] = Object.entries(targetNamed(after, 'Stage').broadcasts) as [[string, string]];
  expect(name).toBe('go');
  expect(blocksOf(targetNamed(after, 'Cat'), 'event_broadcast')[0]!.inputs).toEqual({
    BROADCAST_INPUT: [1, [11, 'go', id]],
  });
});

test('a reporter gains a shadow in a round slot, and loses it in a pointed one', () => {
  const move = block('motion_movesteps', value('STEPS', block('sensing_timer')));
  const condition = value('CONDITION', shadow('text', 'TEXT', '') + block('sensing_mousedown'));
  const cat = targetNamed(applied(block('control_wait_until', condition, next(move))), 'Cat');
  expect(blocksOf(cat, 'motion_movesteps')[0]!.inputs!.STEPS).toEqual([3, expect.any(String), [4, '']]);
  expect(blocksOf(cat, 'control_wait_until')[0]!.inputs!.CONDITION).toEqual([2, expect.any(String)]);
});

test('the short form of a custom block gets every part that an editor reads', () => {
  const call = block('procedures_call', '<mutation proccode="jump %s"/>', value('height', shadow('text', 'TEXT', '9')));
  const cat = targetNamed(applied(`<xml>${onFlag(call)}${JUMP}</xml>`), 'Cat');
  const whole = { tagName: 'mutation', children: [], proccode: 'jump %s', argumentids: '["arg0"]', warp: 'true' };
  expect(blocksOf(cat, 'procedures_call')).toMatchObject([{ mutation: whole, inputs: { arg0: [1, [10, '9']] } }]);
  expect(blocksOf(cat, 'procedures_prototype')).toMatchObject([
    { shadow: true, mutation: { ...whole, argumentnames: '["height"]', argumentdefaults: '[""]' } },
  ]);
});

test('the pen is listed as an extension, and a variable that is shown gets a monitor', () => {
  const { json } = applied(block('pen_clear', next(block('data_showvariable', field('VARIABLE', 'x'))))).project;
  expect(json).toMatchObject({ extensions: ['pen'], monitors: [{ params: { VARIABLE: 'x' }, visible: false }] });
});

const SHOW = block('looks_show');
test.each([
  [block('event_whenflagclicked', next(SHOW), next(SHOW)), 'A second <next>'],
  [`<xml>${SHOW}${next(SHOW)}</xml>`, '<next> cannot stand in <xml>'],
  [block('control_forever', `<statement name="SUBSTACK">${SHOW}${SHOW}</statement>`), 'A second <block>'],
  [block('control_forever', next(SHOW)), 'Move or remove its <next>'],
  [block('motion_movestep'), 'Did you mean "motion_movesteps"?'],
  [block('looks_say', value('MESSAGE', block('datum_variable', field('VARIABLE', 'x')))), 'mean "data_variable"'],
  [block('magic_wand'), 'no block "magic_wand"'],
  [block('motion_movesteps'), 'needs a value for STEPS'],
  [block('motion_movesteps', value('STEP', shadow('math_number', 'NUM', '1'))), 'Did you mean "STEPS"?'],
  [block('motion_movesteps', value('STEPS', SHOW)), 'gives no value'],
  [block('motion_goto', value('TO', shadow('motion_goto_menu', 'TO', 'Dgo'))), 'There is no sprite "Dgo"'],
  [block('looks_switchcostumeto', field('COSTUME', 'walks')), 'Did you mean "walk"?'],
  [block('data_deletealloflist', field('LIST', 'item')), 'Did you mean "items"?'],
  [block('control_wait_until', value('CONDITION', shadow('text', 'TEXT', 'true'))), 'only a block fits'],
  [block('looks_seteffectto', field('VALUE', '1')), 'lacks its dropdown EFFECT. Write it as a <field>'],
  [onFlag(block('sensing_timer')), 'Put it alone in a <value>'],
  [block('control_stop', field('STOP_OPTION', 'all'), next(SHOW)), 'ends its stack'],
  [onFlag(JUMP), 'can only start a script'],
  [block('procedures_definition', '<mutation proccode="% done"/>'), 'takes a % in the label'],
  [block('procedures_definition', '<mutation proccode="a %s"/>'), 'Name each in argumentnames'],
  [JUMP + block('procedures_call', '<mutation proccode="jump"/>'), 'Did you mean "jump %s"?'],
  [JUMP.replace('>height<', '>hieght<'), 'Did you mean "height"?'],
  [block('procedures_return', field('VALUE', '1')), 'This project is for scratch'],
  ['<variables><variable>bones</variable></variables>', 'Dog has a private "bones"'],
  [onFlag(onFlag(SHOW)), 'Move it to the top level'],
  ['<xml><block type="looks_show"></xml>', 'Close the <block> of line 1 first'],
  ['<xml><block type="looks_show">', 'never closed'],
  ['<!DOCTYPE xml [<!ENTITY a "b">]><xml/>', 'no DOCTYPE'],
  [block('looks_say', field('MESSAGE', '&nbsp;')), 'XML has no &nbsp;'],
  ['', 'There is no XML'],
])('%s is refused', (xml, message) => {
  expect(faultsOf(xml)[0]?.message).toContain(message);
});

test('all errors come at once, by line and column, with a BOM and CRLF too', () => {
  const lines = [
    '\ufeff<xml>',
    `  ${block('looks_shwo')}`,
    '<block type="event_whenkeypressed">',
    `\t${field('KEY_OPTION', 'spcae')}`,
    '</block></xml>',
  ];
  expect(faultsOf(lines.join('\r\n'))).toMatchObject([
    { line: 2, column: 3 },
    { line: 4, column: 2 },
  ]);
});

test('a script of 10,000 blocks goes both ways', () => {
  const page = `onFlag(() => {\n${'  nextCostume();\n'.repeat(10_000)}});\n`;
  const long = withCatPage(page);
  expect(read(applied(xmlOf(long, targetNamed(long, 'Cat'))), CAT)).toBe(page);
});

test('inputs nested past the limit are refused', () => {
  const deep = '<block type="operator_not"><value name="OPERAND">'.repeat(5000) + '</value></block>'.repeat(5000);
  expect(faultsOf(deep)).toMatchObject([{ rule: 'too-deep' }]);
});

test('any scripts with any names come back from XML as they were', () => {
  fc.assert(
    fc.property(projects, (project) => {
      const [snapshot, target] = [Snapshot.ofProject(project), project.json.targets[1]!];
      const around = { scope: snapshot.pagesOf(target).scope, extensions: new Set(['other']) };
      const { scripts } = compileXml(xmlOf(snapshot, target), around, [], 'global');
      expect(visible(writeScripts({ ...target, blocks: {}, comments: {} }, scripts))).toEqual(visible(target));
    }),
    SETTINGS,
  );
});

const WHOLE = withCatPage(`// Notes

let lives = 3;
function hop(h) { repeat(h, () => { changeY(lives); }); } // down
onKey("space", () => {
  if (touching("Dog")) hop(items.item(x)); else broadcast("go");
  switchCostume(missing("gone"));
  stop("all");
});`);
const TOKENS = xmlOf(WHOLE, targetNamed(WHOLE, 'Cat')).match(/<\/?\w+|"[^"]*"|[\w&;]+|\s+|./g)!;
const STRANGERS = [
  '',
  '"__proto__"',
  '"constructor"',
  '&#0;',
  '&#x110000;',
  '<!--',
  '<![CDATA[',
  '/>',
  ' json="1"',
  ' exact="true"',
];

test('mangled XML gets errors with a place, or gives a sound project, and never crashes', () => {
  const change = fc.tuple(fc.nat(TOKENS.length - 1), fc.constantFrom(...new Set(TOKENS), ...STRANGERS));
  // A value swapped for a value keeps the XML well-formed, and so reaches further.
  const quoted = TOKENS.flatMap((token, at) => (token.startsWith('"') ? at : []));
  const swap = fc.tuple(
    fc.constantFrom(...quoted),
    fc.constantFrom('"__proto__"', '"constructor"', ...quoted.map((at) => TOKENS[at]!)),
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(change, swap), { minLength: 1, maxLength: 2 }), (changes) => {
      const faults = faultsOf(changes.reduce((tokens, [at, token]) => tokens.with(at, token), TOKENS).join(''));
      for (const fault of faults)
        expect(fault).toMatchObject({ line: expect.any(Number), message: expect.any(String) });
    }),
    { ...SETTINGS, numRuns: 1500 },
  );
});
