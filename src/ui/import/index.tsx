import { Suspense, lazy } from 'react';
import { addFiles, showStep, useImport } from './flow.ts';

const ImportDialog = lazy(async () => ({ default: (await import('./ImportDialog.tsx')).ImportDialog }));

/** Without files, asks for some. */
export function startImport(files: File[] = []): void {
  if (files.length > 0) void addFiles(files);
  else if (useImport.getState().step === 'closed') showStep('choose');
}

export function ImportFlow() {
  const isOpen = useImport((state) => state.step !== 'closed');
  return <Suspense>{isOpen && <ImportDialog />}</Suspense>;
}
