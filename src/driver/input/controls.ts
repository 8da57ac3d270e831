import type { StepLog } from '../log.ts';
import type { Machine } from '../machine.ts';
import type { InputEvent, MouseEvent } from '../recipe.ts';
import { pendingQuestion } from '../state.ts';
import { Drag } from './drag.ts';
import { KeyRepeat } from './key-repeat.ts';
import { moveSlider } from './sliders.ts';

/** Hands input to the VM, with what a keyboard and an editor's page add to it. */
export class Controls {
  /** No key repeats, and no sprite is dragged. */
  isRaw = false;
  private readonly repeat: KeyRepeat;
  private readonly drag: Drag;

  constructor(
    private readonly vm: Machine,
    frameRate: number,
  ) {
    this.repeat = new KeyRepeat(frameRate);
    this.drag = new Drag(vm.runtime, frameRate, (point, draggables) => {
      const { x, y } = this.onCanvas(point);
      const ids = draggables.map(({ drawableID }) => drawableID);
      return draggables[ids.indexOf(vm.runtime.renderer.pick(x, y, 1, 1, ids))];
    });
  }

  apply(event: InputEvent, log: StepLog): void {
    const { vm } = this;
    if ('key' in event) {
      this.repeat.follow(event.key, event.isDown);
      vm.postIOData('keyboard', { key: event.key, isDown: event.isDown });
    } else if ('answer' in event) {
      if (!pendingQuestion(vm.runtime)) log.unaskedAnswers.add(log.frame);
      vm.runtime.emit('ANSWER', event.answer);
    } else if ('wheel' in event) {
      vm.postIOData('mouseWheel', { deltaY: event.wheel === 'up' ? -1 : 1 });
    } else if ('slider' in event) {
      if (!moveSlider(vm.runtime, event.slider, event.value)) log.hiddenSliders.add(log.frame);
    } else this.point(event, log);
  }

  /** Call after a frame's events. */
  beforeFrame(): void {
    if (this.isRaw) return;
    const key = this.repeat.next();
    if (key !== undefined) this.vm.postIOData('keyboard', { key, isDown: true });
    this.drag.beforeFrame();
  }

  private point(event: MouseEvent, log: StepLog): void {
    const place = this.onCanvas(event);
    const isOnStage = place.x > 0 && place.x < place.canvasWidth && place.y > 0 && place.y < place.canvasHeight;
    if (event.isDown && !isOnStage) log.pressesOffStage.add(log.frame);
    const wasDragged = this.drag.follow(event, isOnStage && !this.isRaw);
    this.vm.postIOData('mouse', { ...place, isDown: event.isDown, wasDragged });
  }

  private onCanvas({ x, y }: { x: number; y: number }) {
    const size = this.vm.runtime.renderer.getNativeSize();
    const [canvasWidth, canvasHeight] = [size[0]!, size[1]!];
    return { x: canvasWidth / 2 + x, y: canvasHeight / 2 - y, canvasWidth, canvasHeight };
  }
}
