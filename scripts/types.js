// node scripts/types.js FILE: writes the library's types as one file that imports nothing.
// They come from the tools' zod schemas, and zod is bundled, so declarations that named it would not resolve for users.
import { writeFileSync } from 'node:fs';
import ts from 'typescript';

const ENTRY = 'src/index.ts';
const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
const program = ts.createProgram([ENTRY], ts.parseJsonConfigFileContent(config, ts.sys, '.').options);
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY)));
const isType = (symbol) => !(symbol.flags & ts.SymbolFlags.Value);
const named = new Map(exported.filter(isType).map((symbol) => [checker.getDeclaredTypeOfSymbol(symbol), symbol.name]));

function comment(symbol) {
  const text = ts.displayPartsToString(symbol.getDocumentationComment(checker));
  return text && `/** ${text} */\n`;
}

function parameter(symbol) {
  const mark = checker.isOptionalParameter(symbol.valueDeclaration) ? '?' : '';
  return `${symbol.name}${mark}: ${typeText(checker.getTypeOfSymbol(symbol))}`;
}

function property(symbol) {
  const mark = symbol.flags & ts.SymbolFlags.Optional ? '?' : '';
  return `${comment(symbol)}${JSON.stringify(symbol.name)}${mark}: ${typeText(checker.getTypeOfSymbol(symbol))};\n`;
}

/** A type that holds itself has no end, so it is `unknown` the second time. */
const open = new Set();

function typeText(type) {
  if (named.has(type)) return named.get(type);
  if (open.has(type)) return 'unknown';
  open.add(type);
  const text = spelledOut(type);
  open.delete(type);
  return text;
}

function spelledOut(type) {
  if (type.isUnion()) return `(${type.types.map(typeText).join(' | ')})`;
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
  const inner = () => checker.getTypeArguments(type).map(typeText).join(', ');
  if (checker.isTupleType(type)) {
    const { elementFlags } = type.target;
    const items = checker
      .getTypeArguments(type)
      .map((item, at) => (elementFlags[at] & ts.ElementFlags.Rest ? `...${typeText(item)}[]` : typeText(item)));
    return `[${items.join(', ')}]`;
  }
  const name = type.symbol?.name;
  if (name === 'Uint8Array') return name;
  if (['Array', 'ReadonlyArray', 'Promise'].includes(name)) return `${name}<${inner()}>`;
  const [call] = type.getCallSignatures();
  if (call) return `((${call.parameters.map(parameter).join(', ')}) => ${typeText(call.getReturnType())})`;
  const indexes = checker
    .getIndexInfosOfType(type)
    .map((index) => `[key: ${typeText(index.keyType)}]: ${typeText(index.type)};\n`);
  return `{\n${[...checker.getPropertiesOfType(type).map(property), ...indexes].join('')}}`;
}

const declaration = (symbol) =>
  isType(symbol)
    ? `export type ${symbol.name} = ${spelledOut(checker.getDeclaredTypeOfSymbol(symbol))};`
    : `export declare const ${symbol.name}: ${typeText(checker.getTypeOfSymbol(symbol))};`;

const { format } = await import('prettier');
const text = exported.map((symbol) => comment(symbol) + declaration(symbol)).join('\n\n');
writeFileSync(process.argv[2], await format(text, { parser: 'typescript', printWidth: 120 }));
