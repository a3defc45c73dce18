import { useGesture } from './use-gesture.ts';

interface Props {
  label: string;
  value: number;
  valueText?: string;
  min: number;
  max: number;
  step?: number;
  isDisabled?: boolean;
  onChange: (value: number) => void;
}

/** One drag, or one held key, is one undo step. */
export function Slider({ label, valueText, isDisabled, onChange, ...range }: Props) {
  const gesture = useGesture();
  return (
    <input
      type="range"
      className="slider"
      aria-label={label}
      aria-valuetext={valueText}
      disabled={isDisabled}
      {...range}
      onPointerDown={gesture.begin}
      onKeyDown={(event) => !event.repeat && gesture.begin()}
      onChange={({ target }) => gesture.apply(() => onChange(target.valueAsNumber))}
    />
  );
}
