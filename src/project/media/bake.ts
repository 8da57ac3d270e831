// TurboWarp's own code works a transform into a path, mistakes included. Scratch has the same code.
import applyTransforms from '@turbowarp/scratch-svg-renderer/src/transform-applier.js';
import type { Handed } from './svg-loader.ts';
import type { Box } from './svg.ts';
import { stepsOf, writeSteps } from './transform.ts';
import { allElements, childElements, type Element } from './xml.ts';

/** As much of the DOM as that code uses. */
class Node {
  constructor(
    readonly element: Element,
    private readonly ids: Map<string, Element>,
    private readonly defs: Element,
  ) {}

  private readonly wrap = (element: Element) => new Node(element, this.ids, this.defs);

  get tagName() {
    return this.element.name;
  }
  get attributes() {
    return Object.fromEntries(Object.entries(this.element.attributes).map(([name, value]) => [name, { value }]));
  }
  get childNodes() {
    return childElements(this.element).map(this.wrap);
  }
  getAttribute(name: string) {
    return this.element.attributes[name] ?? null;
  }
  setAttribute(name: string, value: unknown) {
    this.element.attributes[name] = String(value);
  }
  removeAttribute(name: string) {
    delete this.element.attributes[name];
  }
  getElementById(id: string) {
    return this.ids.has(id) ? this.wrap(this.ids.get(id)!) : null;
  }
  getElementsByTagName(name: string) {
    return (name === 'defs' ? [this.defs] : allElements(this.element).filter((it) => it.name === name)).map(this.wrap);
  }
  cloneNode() {
    return this.wrap({ ...this.element, attributes: { ...this.element.attributes } });
  }
  appendChild({ element }: Node) {
    this.element.children.push(element);
    this.ids.set(element.attributes.id!, element);
  }
}

/** Changes the path in place. The gradients that it makes go into `defs` and `ids`. `box` is the path's own. */
export function bake({ element, transforms }: Handed, ids: Map<string, Element>, defs: Element, box: Box): void {
  delete element.attributes.transform;
  // That code cannot read a comma between two steps, or two numbers that only a minus parts.
  const nested = transforms.reduceRight<Element>(
    (child, transform) => ({ name: 'g', attributes: { transform: writeSteps(stepsOf(transform)) }, children: [child] }),
    element,
  );
  applyTransforms(new Node(nested, ids, defs), undefined, box);
}
