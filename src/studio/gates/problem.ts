import type { Problem } from '../../engines/engine.ts';

export const problemLine = ({ file, line, message }: Problem): string =>
  [file && [file, line].filter(Boolean).join(':'), message].filter(Boolean).join(': ');
