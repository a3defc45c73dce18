/**
 * The browser holds a mouse move back until the next frame begins, and the figures would be worked out inside that
 * frame. A slider that follows the raw moves works them out during the wait.
 */
import { clamp } from '#models/math.ts';
import { afterPaint } from './after-paint.ts';

/** Of the browser's own thumb, whose middle stays under the pointer. */
const THUMB_WIDTH = 16;
const MAIN_BUTTON = 1;

const ignore = (event: Event) => event.preventDefault();

/** Where a slider is likely to be next: as far on again, and at least a step. */
const nextAfter = (before: number, now: number, step: number) =>
  step * Math.round((now + Math.sign(now - before) * Math.max(step, Math.abs(now - before))) / step);

/**
 * Call it when the mouse presses a slider. It lasts until the button is let go, and moves the slider at most once a
 * frame. `onHeading` hears where it is going, whenever a move is painted and no other waits.
 */
export function followEarlyMoves(slider: HTMLInputElement, onHeading?: (value: number) => void): void {
  const drag = new AbortController();
  const { signal } = drag;
  let pointerX: number | null = null;
  let lastPlace = slider.valueAsNumber;
  let isPainted = true;

  function follow(): void {
    if (pointerX === null) return;
    const { left, width } = slider.getBoundingClientRect();
    const [min, max, before] = [Number(slider.min), Number(slider.max), slider.valueAsNumber];
    const place = min + ((max - min) * (pointerX - left - THUMB_WIDTH / 2)) / (width - THUMB_WIDTH);
    const next = clamp(nextAfter(lastPlace, place, Number(slider.step) || 1), min, max);
    [pointerX, lastPlace] = [null, place];
    // The slider rounds this to its step, and keeps it within its ends.
    slider.valueAsNumber = place;
    if (slider.valueAsNumber === before) return;
    isPainted = false;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    // Has the page laid out during the wait too.
    slider.getBoundingClientRect();
    void afterPaint().then(() => {
      isPainted = true;
      return pointerX === null && !signal.aborted ? onHeading?.(next) : follow();
    });
  }

  function end(): void {
    follow();
    drag.abort();
  }

  function onRawMove(event: Event): void {
    if (!(event instanceof PointerEvent) || (event.buttons & MAIN_BUTTON) === 0) return end();
    // The same move comes again with the frame.
    slider.addEventListener('mousemove', ignore, { signal });
    pointerX = event.clientX;
    if (isPainted) follow();
  }

  slider.addEventListener('pointerrawupdate', onRawMove, { signal });
  for (const name of ['pointerup', 'pointercancel']) addEventListener(name, end, { signal, capture: true });
}
