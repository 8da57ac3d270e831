declare module '*.css';

declare module 'scratchblocks/syntax/model.js' {
  export const Label: new (text: string) => object;
  export const Icon: new (name: string) => object;
  export const Input: new (shape: string, value: string) => object;
  export const Comment: new (text: string, hasBlock: boolean) => object;
  export const Block: new (info: { shape: string; category: string }, children: object[], comment?: object) => object;
  export const Script: new (blocks: object[]) => object;
  export const Document: new (scripts: object[]) => object;
}

declare module 'scratchblocks/scratch3/index.js' {
  export function init(window: Window): void;
  export function makeStyle(): Element;
  export function newView(document: object, options: { style: string; scale: number }): { render(): SVGElement };
}
