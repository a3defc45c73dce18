import './import.css';
import { ChooseStep } from './ChooseStep.tsx';
import { ColumnsStep } from './ColumnsStep.tsx';
import { useImport } from './flow.ts';
import { ReviewStep } from './ReviewStep.tsx';
import { WorkingStep } from './WorkingStep.tsx';

export function ImportDialog() {
  const step = useImport((state) => state.step);
  const review = useImport((state) => state.review);
  if (step === 'choose') return <ChooseStep />;
  if (step === 'columns') return <ColumnsStep />;
  return step === 'review' && review ? <ReviewStep review={review} /> : <WorkingStep />;
}
