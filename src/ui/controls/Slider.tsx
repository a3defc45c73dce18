import { useRef } from 'react';
import { continueDrag, endDrag } from '../store/dragging.ts';
import { followEarlyMoves } from './early-moves.ts';
import { useGesture } from './use-gesture.ts';

interface Props {
  label: string;
  value: number;
  valueText?: string;
  min: number;
  max: number;
  step?: number;
  isDisabled?: boolean;
  /** Its own changes restore the figures at the start, so the step is taken back only once it is let go there. */
  restoresItself?: boolean;
  onChange: (value: number) => void;
  /** The value that a drag is likely to reach next. */
  onHeading?: (value: number) => void;
}

/** One drag, or one held key, is one undo step. A drag back to its start is none, and pools that differed still do. */
export function Slider({
  label,
  valueText,
  isDisabled,
  restoresItself,
  onChange,
  onHeading,
  ...range
}: Props) {
  const gesture = useGesture();
  const start = useRef(NaN);
  function begin({ valueAsNumber }: HTMLInputElement) {
    start.current = valueAsNumber;
    gesture.begin();
  }
  function move({ valueAsNumber }: HTMLInputElement) {
    continueDrag();
    if (valueAsNumber === start.current && !restoresItself) gesture.abandon();
    else gesture.apply(() => onChange(valueAsNumber));
  }
  function release({ valueAsNumber }: HTMLInputElement) {
    if (valueAsNumber === start.current) gesture.abandon();
    endDrag();
  }
  return (
    <input
      type="range"
      className="slider"
      aria-label={label}
      aria-valuetext={valueText}
      disabled={isDisabled}
      {...range}
      onPointerDown={({ currentTarget, pointerType, button }) => {
        begin(currentTarget);
        if (pointerType === 'mouse' && button === 0 && !isDisabled)
          followEarlyMoves(currentTarget, onHeading);
      }}
      onPointerUp={({ currentTarget }) => release(currentTarget)}
      onKeyDown={(event) => !event.repeat && begin(event.currentTarget)}
      onKeyUp={endDrag}
      onChange={({ target }) => move(target)}
    />
  );
}
