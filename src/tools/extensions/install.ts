import { GandiError } from '../../base/errors.ts';
import type { DescribedExtension } from '../../blocks/described.ts';
import { installInEditor } from '../../editor/extensions/install.ts';
import { whyReadOnly } from '../../editor/page/saver.ts';
import { EditorStore } from '../../editor/store.ts';
import { withExtension } from '../../project/extensions.ts';
import { EXTENSIONS, extensionsFile } from '../../workspace/files/extensions.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { asGandiError } from '../core/call.ts';
import { changeProject, changeReply, type EditOptions } from '../core/change.ts';
import { lines } from '../core/text.ts';
import type { Call, Reply } from '../core/tool.ts';
import { pinOf, toExtension } from './code.ts';
import { describeInBrowser, withDescribed } from './describe.ts';
import { isId, knownExtensions, usagesOf, type Known } from './find.ts';
import { approvedSource, approveExtension } from './source.ts';

/** What has been loaded, and for a project on disk, the address to put into it. */
interface Loaded {
  described: DescribedExtension[];
  address?: string;
}

async function loadInBrowser(call: Call, snapshot: Snapshot, given: string, known: Known | undefined): Promise<Loaded> {
  const isSealed = () => call.session.browser.isSealed();
  const source = await approvedSource(call, given, known?.address, undefined, isSealed);
  try {
    const described = await describeInBrowser(call, snapshot.project, [toExtension(call, snapshot, source, [])]);
    return { address: source.address, described: described.map((it) => ({ ...it, pin: pinOf(source) })) };
  } catch (error) {
    if (!(error instanceof GandiError && error.code === 'E_CANCELLED')) throw error;
    const message =
      "The call was cancelled, and the project is as it was. The extension's code may have begun to run in the browser runner.";
    throw new GandiError('E_CANCELLED', message, { began: 'unknown' });
  }
}

async function loadInEditor(call: Call, store: EditorStore, given: string, known: Known | undefined): Promise<Loaded> {
  const { link, generation } = store.basis();
  const { signal } = call;
  const load = async () => {
    const { kind, uploads } = await link.call('state', {}, { signal });
    const cause = whyReadOnly(uploads ?? { kind: 'unknown' }, link.rights.cloud);
    if (cause) throw new GandiError('E_READ_ONLY', `Nothing was installed. ${cause}`);
    if (kind === 'scratch')
      throw new GandiError(
        'E_UNSUPPORTED',
        'Scratch\'s editor takes no third-party extension. Use TurboWarp or Gandi, or install it into a saved copy and play that with runner "browser".',
      );
    const editor = { link, generation };
    const isListed = known?.from === 'editor';
    const place = known?.address ?? given;
    if (kind === 'gandi' && !isListed && !isId(place) && !/^https?:/i.test(place))
      throw new GandiError(
        'E_UNSUPPORTED',
        'Nothing was installed. Gandi keeps only the web address of an extension, so it could not open the project again. Serve the file over http or https, and install it from there.',
      );
    if (isListed)
      await approveExtension(
        call,
        `Have the editor at ${link.origin} load ${JSON.stringify(given)} from its catalogue? Its code can act as you on that site.`,
        editor,
      );
    const what = isListed ? { id: given } : await approvedSource(call, given, known?.address, editor);
    // The person may have edited the project while they thought it over.
    await store.load();
    return installInEditor({ ...store.basis(), generation }, what);
  };
  return { described: await link.call('describeExtensions', { ids: known?.loaded ? [given] : await load() }) };
}

function withLoaded(before: Snapshot, { described, address }: Loaded): Snapshot {
  let { project } = before;
  let all = before.state.extensions.described;
  for (const extension of described) {
    const { id } = extension;
    all = withDescribed(all, extension);
    if (address !== undefined) project = withExtension(project, id, address, before.state.manifest().editor);
  }
  return before.withProject(project).withFiles(new Map([[EXTENSIONS, extensionsFile(all)()]]));
}

export async function install(call: Call, given: string, options: EditOptions): Promise<Reply> {
  const { session, signal } = call;
  const workspace = session.editable(options.path);
  const { store } = workspace;
  const { snapshot } = await workspace.load();
  const known = (await knownExtensions(workspace, signal)).get(given);
  if (known?.from === 'built-in') {
    const blocks = usagesOf(known.blocks!);
    return {
      data: { ids: [given], changed: [], blocks },
      text: lines(`${given} is built in, so pages can use its blocks as it is:`, blocks),
    };
  }
  // Code that has run cannot be taken back, so whatever would refuse the edit comes first.
  await workspace.lease.admit(session.author(workspace, 'install', options.force));
  const loaded =
    store instanceof EditorStore
      ? await loadInEditor(call, store, given, known)
      : await loadInBrowser(call, snapshot, given, known);

  const ids = loaded.described.map(({ id }) => id);
  const outcome = await changeProject(session, options, `install ${ids.join(', ')}`, (before) =>
    withLoaded(before, loaded),
  ).catch((thrown: unknown) => {
    const { code, message, details } = asGandiError(thrown);
    throw new GandiError(
      code,
      `The code of ${ids.join(', ')} has run, and its blocks were not added to the project. ${message}`,
      { ...details, began: true },
    );
  });
  const blocks = usagesOf(
    outcome.after.state.extensions.categories.flatMap(({ id, blocks }) => (ids.includes(id) ? blocks : [])),
  );
  const reply = changeReply(outcome, undefined, { ids, blocks });
  const changes = loaded.described.flatMap(({ id, pin }) => {
    const old = outcome.before.state.extensions.described.find((it) => it.id === id)?.pin?.sha256;
    return old && pin && old !== pin.sha256
      ? `The code of ${id} has changed, from SHA-256 ${old} to ${pin.sha256}.`
      : [];
  });
  return {
    ...reply,
    text: lines(
      `Installed ${ids.join(', ')}.${loaded.address === undefined ? ' Play it with runner "host-stage".' : ''}`,
      changes,
      outcome.changed.length > 0 && reply.text,
      blocks,
    ),
    more: '"blocks" searches them.',
  };
}
