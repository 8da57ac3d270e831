// Extensions that were written for Gandi, made to load in any TurboWarp player.

interface Offered {
  Extension: { prototype?: { getInfo?: unknown } } & (new (runtime: unknown) => object);
}

interface Thread {
  hatParameters?: Record<string, unknown>;
}

/** What is used of the object that TurboWarp gives an extension. The names are its own, and Gandi's. */
interface Api {
  extensions: { register(extension: object): void };
  runtime?: unknown;
  vm: {
    extensionManager: { _prepareExtensionInfo(service: string, info: { id: string }): object };
    runtime: {
      _blockInfo: object[];
      _primitives: Record<string, unknown>;
      getFormatMessage?: unknown;
      startHats(opcode: string, fields?: object, target?: unknown): Thread[] | undefined;
    };
  };
}

type Message = string | { id: string; default?: string };

/** It runs in the page as text, so it uses nothing outside itself. */
function runAsInGandi(Scratch: Api, code: (api: Api) => void): void {
  const { runtime, extensionManager } = Scratch.vm;
  const page = globalThis as { tempExt?: Offered; ExtensionLib?: Promise<Record<string, Offered>> };
  Scratch.runtime = runtime;
  if (!runtime.getFormatMessage) {
    const ignore = () => {};
    Object.assign(runtime, {
      getFormatMessage:
        (texts: Record<string, Record<string, string>>) =>
        (message: Message, values: Record<string, unknown> = {}) =>
          String(typeof message === 'string' ? message : (texts.en?.[message.id] ?? message.default)).replace(
            /\{(\w+)\}/g,
            (mark, name: string) => String(values[name] ?? mark),
          ),
      logSystem: { log: ignore, info: ignore, warn: ignore, error: ignore, show: ignore, hide: ignore, clear: ignore },
      startHatsWithParams(
        opcode: string,
        given: { fields?: object; parameters?: Thread['hatParameters'] },
        to: unknown,
      ) {
        const threads = runtime.startHats(opcode, given?.fields, to);
        for (const thread of threads ?? []) thread.hatParameters = given?.parameters;
        return threads;
      },
    });
    // Without an entry, the compiler takes a block with one field for a menu.
    runtime._blockInfo.push({
      id: 'ccw',
      blocks: [{ info: { opcode: 'hat_parameter', blockType: 'reporter' } }],
      menus: [],
    });
    runtime._primitives.ccw_hat_parameter = ({ VALUE }: { VALUE: string }, { thread }: { thread: Thread }) =>
      thread.hatParameters?.[VALUE] ?? '';
    // Gandi allows a dot in an id, and TurboWarp does not.
    const prepare = extensionManager._prepareExtensionInfo.bind(extensionManager);
    extensionManager._prepareExtensionInfo = (service, info) => ({
      ...prepare(service, { ...info, id: 'any' }),
      id: info.id,
    });
  }
  const { register } = Scratch.extensions;
  let hasRegistered = false;
  Scratch.extensions.register = (extension) => {
    hasRegistered = true;
    register(extension);
  };
  code(Scratch);
  const { tempExt, ExtensionLib } = page;
  delete page.tempExt;
  delete page.ExtensionLib;
  if (hasRegistered) return;
  // `Extension` is a class, or a function that gives one.
  const isClass = ({ Extension }: Offered) => Extension.prototype?.getInfo || /^class\b/.test(String(Extension));
  const classOf = async (it: Offered) =>
    isClass(it) ? it.Extension : await (it.Extension as unknown as () => Offered['Extension'])();
  if (tempExt && isClass(tempExt)) return register(new tempExt.Extension(runtime));
  void Promise.resolve<Record<string, Offered>>(ExtensionLib ?? (tempExt ? { tempExt } : {}))
    .then((library) => Promise.all(Object.values(library).map(classOf)))
    .then((classes) => classes.forEach((Extension) => register(new Extension(runtime))));
}

/**
 * As in Gandi and in TurboWarp's packager, the code's top-level names stay its own. Some of TurboWarp's extensions
 * look for Gandi's methods to tell where they are, so only code that needs those gets them.
 */
export function forTurboWarp(code: string, isOfGandiProject: boolean): string {
  const scope = `function () {\n${code}\n}`;
  return isOfGandiProject || /\b(tempExt|ExtensionLib)\b/.test(code)
    ? `(${String(runAsInGandi)})(Scratch, (Scratch) => (${scope}).call(globalThis));`
    : `((Scratch) => (${scope}).call(globalThis))(Scratch);`;
}
