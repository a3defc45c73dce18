import { X } from 'lucide-react';
import { useEffect } from 'react';
import { notify, useStore } from '../store/store.ts';

const DONE_SHOWN_MS = 6000;

export function NoticeBar() {
  const notice = useStore((state) => state.notice);
  useEffect(() => {
    if (notice?.kind !== 'done') return;
    const timer = setTimeout(() => notify(null), DONE_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  const { kind, title, lines = [], action } = notice;
  return (
    <div className={`notice is-${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <div className="notice-text" tabIndex={lines.length > 3 ? 0 : undefined}>
        <strong>{title}</strong>
        {lines.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
      {action && <button onClick={action.run}>{action.label}</button>}
      <button className="icon-button" aria-label="Dismiss" onClick={() => notify(null)}>
        <X size={15} />
      </button>
    </div>
  );
}
