// The page side of the bridge, in the form that each host loads.

const SITES = [
  'https://www.ccw.site/gandi*',
  'https://gandi.kuke.ink/*',
  'https://turbowarp.org/*',
  'https://scratch.mit.edu/projects/*',
  'http://127.0.0.1/*',
  'http://localhost/*',
];

const userscriptHeader = (version) => `// ==UserScript==
// @name gandi-studio
// @description Lets an AI agent on this computer work in the editor, once you allow it.
// @version ${version}
${SITES.map((site) => `// @match ${site}\n`).join('')}// @grant none
// @noframes
// ==/UserScript==
`;

export function buildBridge(build, version) {
  const form = (source, output, header = '') =>
    build({
      entryPoints: [`src/editor/bridge/page/${source}.ts`],
      outfile: `dist/${output}.js`,
      bundle: true,
      format: 'iife',
      logLevel: 'warning',
      define: { PACKAGE_VERSION: JSON.stringify(version) },
      // The default of src/server/service.ts, which puts in its own port as it serves the file.
      banner: { js: `${header}(() => {\nconst SERVICE_PORT = 17395;` },
      footer: { js: '})();' },
    });
  return Promise.all([
    form('gandi-plugin', 'gandi-plugin'),
    form('turbowarp-extension', 'turbowarp-extension'),
    form('userscript', 'gandi-studio.user', userscriptHeader(version)),
  ]);
}
