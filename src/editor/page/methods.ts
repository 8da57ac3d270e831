import { state } from './state.ts';

/** All that Node can ask of a page. A method takes the `Page` and plain JSON, and gives plain JSON. */
export const METHODS = {
  state,
};
