import { useRef } from 'react';
import { withinGesture } from '../store/history.ts';

/** Every change made through `apply` since the last `begin` is one undo step. */
export function useGesture(): { begin: () => void; apply: (change: () => void) => void } {
  const token = useRef({});
  return { begin: () => void (token.current = {}), apply: (change) => withinGesture(token.current, change) };
}
