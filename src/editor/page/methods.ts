import { catalogue, describe, install } from '../extensions/page.ts';
import { beginRun, continueRun, endRun } from '../stage/page.ts';
import { apply } from './apply.ts';
import { lease } from './lease.ts';
import { replace, trial } from './load.ts';
import { settle, upload } from './operations.ts';
import { assets, read } from './project.ts';
import { ask, withdraw } from './question.ts';
import { state, workspace } from './state.ts';

/** All that Node can ask of a page. A method takes the `Page` and plain JSON, and gives plain JSON. */
export const METHODS = {
  state,
  workspace,
  read,
  assets,
  lease,
  upload,
  apply,
  replace,
  trial,
  settle,
  ask,
  withdraw,
  catalogue,
  describeExtensions: describe,
  installExtension: install,
  beginRun,
  continueRun,
  endRun,
};
