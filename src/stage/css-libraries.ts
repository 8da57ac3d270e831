// Few costumes need these, so they are a bundle of their own, which native.ts loads.
export { compile as compileSelector } from 'css-select';
export { default as writeCss } from 'css-tree/generator';
export { default as parseCss } from 'css-tree/parser';
export { formatHex8, formatRgb, interpolateWithPremultipliedAlpha as mixColors, parse as parseColor } from 'culori';
