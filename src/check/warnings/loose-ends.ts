// Likely bugs in which one half of a pair is missing. A half-written game has some, so each is told once and briefly.
import { MOST_GUESSES, nearest } from '../../base/nearest.ts';
import { isMemoryMessage } from '../../pages/compile/signals.ts';
import { quote } from '../../pages/syntax.ts';
import { spritesOf, type Project } from '../../project/model.ts';
import { extensionsOf } from '../errors/editors.ts';
import { warning, type Finding } from '../finding.ts';
import { everywhere, firsts, fixedIn, holdersOf, isLoop, placeOf, running, type Found } from '../uses.ts';

function messages(project: Project): Finding[] {
  // An extension may send and receive messages too.
  if (extensionsOf(project.json).length) return [];
  const nameOf = ({ use: { block } }: Found) =>
    block.fields.BROADCAST_OPTION?.value ?? fixedIn(block, 'BROADCAST_INPUT');
  const byName = (...opcodes: string[]) => firsts(everywhere(project, ...opcodes), (it) => nameOf(it)?.toUpperCase());
  const [sent, received] = [byName('event_broadcast', 'event_broadcastandwait'), byName('event_whenbroadcastreceived')];
  const unmatched = (own: typeof sent, others: typeof sent) =>
    [...own].flatMap(([key, found]) =>
      key === undefined || others.has(key) || isMemoryMessage(nameOf(found)) ? [] : { ...found, name: nameOf(found)! },
    );
  const unheard = unmatched(sent, received);
  const unsent = sent.has(undefined) ? [] : unmatched(received, sent).filter(({ use }) => use.stack.length > 1);
  const tell =
    (rule: string, cause: string, fix: string, others: typeof unheard) =>
    (it: (typeof unheard)[number], at: number) => {
      const meant =
        at < MOST_GUESSES
          ? nearest(
              it.name,
              others.map(({ name }) => name),
            )
          : undefined;
      const advice = meant === undefined ? `Add ${fix}, or remove this.` : `Did you mean ${quote(meant)}?`;
      return warning(
        rule,
        { ...placeOf(it.target, it.use), subject: it.name },
        `${cause} ${quote(it.name)}. ${advice}`,
      );
    };
  return [
    ...unheard.map(tell('never-received', 'No script receives', 'an onMessage', unsent)),
    ...unsent.map(tell('never-sent', 'No script broadcasts', 'a broadcast', unheard)),
  ];
}

function clones(project: Project): Finding[] {
  const cloned = new Set(
    everywhere(project, 'control_create_clone_of').map(({ target, use }) => {
      const name = fixedIn(use.block, 'CLONE_OPTION');
      return name === '_myself_' ? target.name : name;
    }),
  );
  if (cloned.has(undefined) || extensionsOf(project.json).length) return [];
  return spritesOf(project).flatMap((target) => {
    const use = running(target, 'control_start_as_clone').find(({ stack }) => stack.length > 1);
    const message = `Nothing clones this sprite, so this never starts. Add createClone("myself") here, or createClone with its name elsewhere.`;
    return use && !cloned.has(target.name) ? warning('never-cloned', placeOf(target, use), message) : [];
  });
}

function hidden(project: Project): Finding[] {
  const touched = new Set(
    everywhere(project, 'sensing_touchingobject').map(({ use }) => fixedIn(use.block, 'TOUCHINGOBJECTMENU')),
  );
  return spritesOf(project).flatMap((target) => {
    if (running(target, 'looks_show', 'pen_stamp', 'pen_penDown').length) return [];
    const hides = running(target, 'looks_hide');
    const hidesInPlay = hides.find(
      (use) => use.hat.opcode === 'event_whenthisspriteclicked' || holdersOf(use).some(isLoop),
    );
    const [needsShowing] = running(
      target,
      'event_whenthisspriteclicked',
      'looks_say',
      'looks_sayforsecs',
      'control_start_as_clone',
    );
    const use = hidesInPlay ?? hides[0] ?? (target.visible === false ? needsShowing : undefined);
    if (!use || !(hidesInPlay || needsShowing || touched.has(target.name))) return [];
    return warning(
      'never-shown',
      placeOf(target, use),
      'Once hidden, this sprite never shows again, even after the green flag. Add show().',
    );
  });
}

export const looseEnds = (project: Project): Finding[] => [
  ...messages(project),
  ...clones(project),
  ...hidden(project),
];
