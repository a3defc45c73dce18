import { useEffect, useRef, type RefObject } from 'react';
import { useIsDragging } from '../store/dragging.ts';

/** During a drag the element may grow but not shrink, so that what lies below it does not jump up and down. */
export function useHeldHeight(): RefObject<HTMLDivElement | null> {
  const held = useRef<HTMLDivElement>(null);
  const isDragging = useIsDragging();
  useEffect(() => {
    const element = held.current;
    if (!isDragging || !element) return undefined;
    const observer = new ResizeObserver(([entry]) => {
      element.style.minHeight = `${entry?.contentRect.height}px`;
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      element.style.minHeight = '';
    };
  }, [isDragging]);
  return held;
}
