import type { Lazy } from '../base/lazy.ts';
import type { Editor } from '../blocks/index.ts';
import { Answers } from './answers.ts';
import { type Box, centredBox, hasArea, intersection, meet, snapped } from './box.ts';
import { BubbleSkin } from './bubble.ts';
import { Textures } from './cache.ts';
import { sameColor, touchesColor } from './color.ts';
import { BitmapSkin, type Pair, SvgSkin } from './costume.ts';
import { Drawable } from './drawable.ts';
import type { EffectName } from './effects.ts';
import type { Picture } from './encode.ts';
import { Layers } from './layers.ts';
import { type MonitorView, paintMonitor } from './monitors.ts';
import { paintDrawable, WHITE } from './paint.ts';
import { type PenAttributes, PenSkin } from './pen.ts';
import { packPixel, Raster } from './raster.ts';
import type { Changes, Skin } from './skin.ts';
import { overlapOf, touchesAny } from './touching.ts';
import { WorkCounter } from './work.ts';

type Rgb = ArrayLike<number>;

/** How much of a sprite must stay on the stage. */
const FENCE = 15;
const NOTHING = -1;

const asLazy = <T extends string | Uint8Array>(content: T | Lazy<T>): Lazy<T> =>
  typeof content === 'function' ? content : () => content;
const packRgb = (rgb: Rgb) => packPixel(rgb[0]!, rgb[1]!, rgb[2]!, 0);

/** Takes the place of TurboWarp's WebGL renderer for one run. The VM calls these methods, so it fixes their names. */
export class Stage {
  /** Set by the VM when fencing is off. */
  offscreenTouching = false;
  /** TurboWarp's "high quality pen", under which positions are not rounded. */
  useHighQualityRender = false;

  private edges: Box;
  private lastId = NOTHING;
  private readonly changes: Changes = { count: 0 };
  private readonly textures = new Textures();
  private readonly skins = new Map<number, Skin>();
  private readonly drawables = new Map<number, Drawable>();
  private readonly layers = new Layers();
  private readonly answers = new Answers(this.changes);
  private work?: WorkCounter;

  /** Whose loader reads the SVG costumes that are added from now on. */
  editor: Editor = 'scratch';

  constructor(width = 480, height = 360) {
    this.edges = centredBox(width, height);
  }

  /** Rises whenever anything changes that a query or a picture could see, and stays the same otherwise. */
  get revision(): number {
    return this.changes.count;
  }

  /** From now on, `charge` is told what Scratch's own renderer would have to do. */
  countWork(charge: WorkCounter['charge']): void {
    this.work = new WorkCounter(charge);
  }

  /** Does to silhouettes what drawing the stage does in the real renderer. */
  settle(): void {
    for (const drawable of this.layers.all) if (drawable.visible) drawable.useSkin();
  }

  /** Asks about touching without changing a later result. */
  aside<T>(question: () => T): T {
    const undo: (() => void)[] = (this.changes.undo = []);
    const answer = question();
    this.changes.undo = undefined;
    for (const takeBack of undo.reverse()) takeBack();
    return answer;
  }

  /** What the stage shows now. Never changes a later result. */
  picture({ monitors = [] }: { monitors?: MonitorView[] } = {}): Picture {
    const [width, height] = this.getNativeSize();
    const raster = new Raster(width, height);
    raster.pixels.fill(WHITE);
    const surface = { raster, left: this.edges.left, top: this.edges.top };
    for (const drawable of this.layers.all) if (drawable.visible) paintDrawable(surface, drawable);
    for (const monitor of monitors) paintMonitor(raster, monitor);
    return { width, height, data: new Uint8Array(raster.pixels.buffer) };
  }

  /** Around the whole costume. Unlike `getBounds`, it never changes a later result. */
  costumeBox(id: number): Box {
    return this.drawable(id).placement().box();
  }

  /** The VM calls this after each frame. Nothing is drawn until `picture`. */
  draw(): void {}

  getNativeSize(): [number, number] {
    return [this.edges.right - this.edges.left, this.edges.top - this.edges.bottom];
  }

  setStageSize(left: number, right: number, bottom: number, top: number): void {
    this.edges = { left, right, bottom, top };
    for (const [id, skin] of this.skins) if (skin instanceof PenSkin) this.replaceSkin(id, this.newPenSkin());
    this.changes.count++;
  }

  setUseHighQualityRender(enabled: boolean): void {
    this.useHighQualityRender = enabled;
  }

  // Skins. A costume is not read until something needs its size or its pixels.

  createSVGSkin(svg: string | Uint8Array | Lazy<string | Uint8Array>, rotationCenter?: Pair): number {
    return this.addSkin(new SvgSkin(this.changes, this.textures, asLazy(svg), this.editor, rotationCenter));
  }

  /** From a bitmap's file. `rotationCenter` is in the file's own pixels, as a project stores it. */
  createEncodedBitmapSkin(bytes: Uint8Array | Lazy<Uint8Array>, resolution: number, rotationCenter?: Pair): number {
    return this.addSkin(new BitmapSkin(this.changes, this.textures, asLazy(bytes), resolution, rotationCenter));
  }

  createTextSkin(type: string, text: string, pointsLeft: boolean): number {
    this.work?.charge('bubbles', 1);
    return this.addSkin(new BubbleSkin(type, text, pointsLeft));
  }

  updateTextSkin(id: number, type: string, text: string, pointsLeft: boolean): void {
    const old = this.skins.get(id);
    if (old instanceof BubbleSkin && old.type === type && old.text === text && old.pointsLeft === pointsLeft) return;
    this.work?.charge('bubbles', 1);
    this.replaceSkin(id, new BubbleSkin(type, text, pointsLeft));
  }

  destroySkin(id: number): void {
    this.skins.delete(id);
  }

  getSkinSize(id: number): [number, number] {
    const { width, height } = this.skins.get(id)!.shape();
    return [width, height];
  }

  getCurrentSkinSize(id: number): [number, number] {
    const { width, height } = this.drawable(id).skin.shape();
    return [width, height];
  }

  // Drawables and their order.

  setLayerGroupOrdering(groups: string[]): void {
    this.layers.setGroups(groups);
  }

  createDrawable(group: string): number {
    const drawable = new Drawable(++this.lastId, this.changes);
    this.drawables.set(drawable.id, drawable);
    this.layers.add(drawable, group);
    this.changes.count++;
    return drawable.id;
  }

  destroyDrawable(id: number, group: string): void {
    const drawable = this.drawables.get(id);
    if (!drawable) return;
    this.drawables.delete(id);
    this.layers.remove(drawable, group);
    this.answers.forget(drawable);
    this.changes.count++;
  }

  markDrawableAsNoninteractive(id: number): void {
    this.drawable(id).clickable = false;
  }

  getDrawableOrder(id: number): number {
    return this.layers.all.indexOf(this.drawable(id));
  }

  /** An `order` of 0 only asks. */
  setDrawableOrder(id: number, order: number, group: string, isRelative = false): number {
    const from = this.getDrawableOrder(id);
    if (order === 0 || !this.layers.move(from, isRelative ? from + order : order, group)) return from;
    this.changes.count++;
    return this.getDrawableOrder(id);
  }

  updateDrawableSkinId(id: number, skinId: number): void {
    this.drawables.get(id)?.wear(this.skins.get(skinId));
  }

  updateDrawablePosition(id: number, position: Pair): void {
    const x = this.useHighQualityRender ? position[0] : Math.round(position[0]);
    const y = this.useHighQualityRender ? position[1] : Math.round(position[1]);
    this.drawables.get(id)?.moveTo(Math.fround(x), Math.fround(y));
  }

  updateDrawableDirectionScale(id: number, direction: number, scale: Pair): void {
    this.drawables.get(id)?.turnAndScale(direction, Math.fround(scale[0]), Math.fround(scale[1]));
  }

  updateDrawableVisible(id: number, visible: boolean): void {
    this.drawables.get(id)?.setVisible(visible);
  }

  updateDrawableEffect(id: number, name: EffectName, value: number): void {
    this.drawables.get(id)?.setEffect(name, value);
  }

  // Questions.

  getBounds(id: number): Box & { width: number; height: number } {
    this.work?.outline(this.drawable(id));
    const { left, right, bottom, top } = this.drawable(id).tightBounds();
    return { left, right, bottom, top, width: right - left, height: top - bottom };
  }

  getBoundsForBubble(id: number): Box {
    this.work?.outline(this.drawable(id));
    return this.drawable(id).bubbleBounds();
  }

  getFencedPositionOfDrawable(id: number, position: Pair): Pair {
    const drawable = this.drawables.get(id);
    if (!drawable) return position;
    // A costume whose middle is well inside the stage is not fenced at any angle, which spares working out its turn.
    const margin = FENCE + 1 + drawable.offCentre();
    if (Math.abs(position[0]) + margin < this.edges.right && Math.abs(position[1]) + margin < this.edges.top)
      return position;
    const { left, right, bottom, top } = drawable.placement().box();
    const kept = Math.min(FENCE, Math.floor(Math.min(right - left, top - bottom) / 2));
    return [
      fenced(position[0], drawable.x, left, right, this.edges.right - kept),
      fenced(position[1], drawable.y, bottom, top, this.edges.top - kept),
    ];
  }

  isTouchingDrawables(id: number, candidateIds: number[]): boolean {
    const drawable = this.drawable(id);
    this.work?.ask(candidateIds.length);
    const bounds = drawable.visible && this.touchableBounds(drawable);
    if (!bounds) return false;
    const others: Drawable[] = [];
    for (const candidateId of candidateIds) {
      const other = this.drawable(candidateId);
      if (other !== drawable && isWithinReach(other, bounds)) others.push(other);
    }
    if (!others.length) return false;
    const question = -1 - others[0]!.id;
    const isHit = this.answers.get(drawable, question, others, () =>
      touchesAny(drawable, others, overlapOf(bounds, others)),
    );
    this.work?.search(bounds, others, isHit);
    return isHit;
  }

  isTouchingColor(id: number, rgb: Rgb, ownRgb?: Rgb): boolean {
    const drawable = this.drawable(id);
    this.work?.ask(this.layers.all.length);
    const bounds = this.touchableBounds(drawable);
    if (!bounds) return false;
    const others = this.layers.all.filter(
      (other) => other !== drawable && !(other.skin instanceof BubbleSkin) && isWithinReach(other, bounds),
    );
    const color = packRgb(rgb);
    const ownColor = ownRgb && packRgb(ownRgb);
    const isBackground = sameColor(color, WHITE);
    if (!others.length && !isBackground) return false;
    this.work?.searchColor(bounds, others);
    return this.answers.get(drawable, color + ((ownColor ?? -1) + 1) * 2 ** 24, others, () => {
      const area = isBackground ? bounds : overlapOf(bounds, others);
      return touchesColor({ drawable, others, area, color, ownColor }, ...this.getNativeSize());
    });
  }

  /** Whether a sprite is under the mouse, which is given in pixels from the stage's top left corner. */
  drawableTouching(id: number, mouseX: number, mouseY: number): boolean {
    const drawable = this.drawables.get(id);
    const spot = this.spotAt(mouseX, mouseY);
    return !!drawable && meet(spot, drawable.pixelBounds()) && drawable.silhouette().covers(spot.left, spot.top);
  }

  /** The front drawable under the mouse, or -1. */
  pick(mouseX: number, mouseY: number, _width?: number, _height?: number, among?: number[]): number {
    const spot = this.spotAt(mouseX, mouseY);
    const near = (among?.flatMap((id) => this.drawables.get(id) ?? []) ?? this.layers.all).filter(
      (drawable) =>
        drawable.clickable && drawable.visible && drawable.effects.opacity > 0 && meet(spot, drawable.bounds()),
    );
    for (const drawable of near) drawable.useSkin();
    return near.findLast((drawable) => drawable.silhouette().covers(spot.left, spot.top))?.id ?? NOTHING;
  }

  // The pen.

  createPenSkin(): number {
    return this.addSkin(this.newPenSkin());
  }

  penClear(penId: number): void {
    this.pen(penId).clear();
  }

  penPoint(penId: number, attributes: PenAttributes, x: number, y: number): void {
    this.penLine(penId, attributes, x, y, x, y);
  }

  penLine(penId: number, attributes: PenAttributes, x0: number, y0: number, x1: number, y1: number): void {
    this.work?.charge('lines', 1);
    this.pen(penId).line(attributes, x0, y0, x1, y1);
  }

  penStamp(penId: number, id: number): void {
    const drawable = this.drawables.get(id);
    const bounds = drawable && this.boundsOnStage(drawable);
    if (!bounds) return;
    drawable.useSkin();
    this.work?.charge('stamps', 1);
    this.pen(penId).stamp(drawable, bounds);
  }

  private drawable(id: number): Drawable {
    return this.drawables.get(id)!;
  }

  private pen(id: number): PenSkin {
    return this.skins.get(id) as PenSkin;
  }

  private newPenSkin(): PenSkin {
    return new PenSkin(this.changes, ...this.getNativeSize());
  }

  private addSkin(skin: Skin): number {
    this.skins.set(++this.lastId, skin);
    return this.lastId;
  }

  private replaceSkin(id: number, skin: Skin): void {
    const old = this.skins.get(id);
    this.skins.set(id, skin);
    for (const drawable of this.layers.all) if (drawable.skin === old) drawable.wear(skin);
  }

  private touchableBounds(drawable: Drawable): Box | undefined {
    return drawable.skin.use(100) ? this.boundsOnStage(drawable) : undefined;
  }

  private boundsOnStage(drawable: Drawable): Box | undefined {
    const bounds = this.offscreenTouching
      ? drawable.pixelBounds()
      : snapped(intersection(drawable.bounds(), this.edges));
    return hasArea(bounds) ? bounds : undefined;
  }

  private spotAt(mouseX: number, mouseY: number): Box {
    const x = Math.floor(this.edges.left + mouseX);
    const y = Math.ceil(this.edges.top - mouseY);
    return { left: x, right: x, bottom: y, top: y };
  }
}

function isWithinReach(other: Drawable, bounds: Box): boolean {
  if (!other.visible) return false;
  other.useSkin();
  return meet(bounds, other.pixelBounds());
}

/** Along one axis: where a sprite that is at `now` and spans `low` to `high` ends up when it is sent to `wanted`. */
function fenced(wanted: number, now: number, low: number, high: number, limit: number): number {
  if (high + (wanted - now) < -limit) return Math.ceil(now - (limit + high));
  if (low + (wanted - now) > limit) return Math.floor(now + (limit - low));
  return wanted;
}
