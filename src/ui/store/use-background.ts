import { useEffect, useRef, useState } from 'react';

interface Outcome<Input, Output> {
  input: Input;
  value?: Output;
  error?: unknown;
}

/**
 * Runs `job` for the latest `input`, one run at a time, and keeps the last value until the next arrives.
 * `job` and `input` are compared by identity. A failure is thrown to the nearest error boundary.
 */
export function useBackground<Input, Output>(
  job: (input: Input) => Promise<Output>,
  input: Input,
): { value: Output | undefined; isStale: boolean } {
  const [outcome, setOutcome] = useState<Outcome<Input, Output>>();
  const isRunning = useRef(false);

  useEffect(() => {
    if (isRunning.current || (outcome && outcome.input === input)) return;
    isRunning.current = true;
    const finish = (result: Omit<Outcome<Input, Output>, 'input'>) => {
      isRunning.current = false;
      setOutcome({ input, ...result });
    };
    job(input).then(
      (value) => finish({ value }),
      (error: unknown) => finish({ error }),
    );
  }, [job, input, outcome]);

  if (outcome?.error) throw outcome.error;
  return { value: outcome?.value, isStale: !outcome || outcome.input !== input };
}

/** Keeps the identity of a value while `isSame` holds. */
export function useKept<T>(value: T, isSame: (kept: T, value: T) => boolean): T {
  const [kept, setKept] = useState(value);
  if (kept === value || isSame(kept, value)) return kept;
  setKept(value);
  return value;
}
