import type { Bounds } from '#models/scenario';
import { NumberField } from './NumberField.tsx';
import { Slider } from './Slider.tsx';

interface Props {
  label: string;
  unit?: string;
  value: number;
  /** The slider covers the usual values; the field takes any within `bounds`. */
  range: { min: number; max: number; step?: number };
  bounds: Bounds;
  isDisabled?: boolean;
  restoresItself?: boolean;
  onChange: (value: number) => void;
  onHeading?: (value: number) => void;
}

export function SliderField({
  label,
  unit = '',
  range,
  bounds,
  restoresItself,
  onHeading,
  ...shared
}: Props) {
  return (
    <div className="slider-field">
      <NumberField label={`${label}, typed`} shownLabel={label} unit={unit} bounds={bounds} {...shared} />
      <Slider
        label={label}
        valueText={`${shared.value}${unit}`}
        restoresItself={restoresItself}
        onHeading={onHeading}
        {...range}
        {...shared}
      />
    </div>
  );
}
