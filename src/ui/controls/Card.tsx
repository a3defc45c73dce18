import type { ReactNode } from 'react';
import { useLasting } from './use-lasting.ts';

/** A card that is a frame or two behind would only make the mark flicker. */
const MARK_AFTER_MS = 100;

interface Props {
  title: string;
  /** Controls at the right of the title. */
  actions?: ReactNode;
  /** Its figures are from before the last edit. */
  isStale?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, actions, isStale, className = '', children }: Props) {
  const isLate = useLasting(isStale ?? false, MARK_AFTER_MS);
  return (
    <div className={`card ${className}`} aria-busy={isStale}>
      <div className="card-head">
        <h2>{title}</h2>
        {isLate && <span className="stale-mark">Updating…</span>}
        {actions}
      </div>
      {children}
    </div>
  );
}
