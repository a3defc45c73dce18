import { useEffect, type ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { messageOf } from '../../host/decode.ts';
import { useStore } from '../store/store.ts';

function Failure({ error, resetErrorBoundary }: FallbackProps) {
  // The edit or the undo that removes the cause brings the view back.
  useEffect(
    () =>
      useStore.subscribe((state, previous) => state.scenario !== previous.scenario && resetErrorBoundary()),
    [resetErrorBoundary],
  );
  return (
    <div className="card failure" role="alert">
      <p>This part could not be shown: {messageOf(error)}</p>
      <p className="muted">Your scenario is intact, and can be saved.</p>
      <button onClick={resetErrorBoundary}>Try again</button>
    </div>
  );
}

/** Keeps an error inside one part of the window. */
export const Guarded = ({ children }: { children: ReactNode }) => (
  <ErrorBoundary FallbackComponent={Failure}>{children}</ErrorBoundary>
);
