import type { ReactNode } from 'react';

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
  return (
    <div className={`card ${className}`} aria-busy={isStale}>
      <div className="card-head">
        <h2>{title}</h2>
        {isStale && <span className="stale-mark">Updating…</span>}
        {actions}
      </div>
      {children}
    </div>
  );
}
