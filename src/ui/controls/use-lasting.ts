import { useEffect, useState } from 'react';

/** True once `isOn` has held for `delayMs` without a break. */
export function useLasting(isOn: boolean, delayMs: number): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  if (hasLasted && !isOn) setHasLasted(false);
  useEffect(() => {
    if (!isOn) return;
    const timer = setTimeout(() => setHasLasted(true), delayMs);
    return () => clearTimeout(timer);
  }, [isOn, delayMs]);
  return hasLasted;
}
