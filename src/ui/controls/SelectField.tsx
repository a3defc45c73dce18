import { useId } from 'react';

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

interface Props<Value extends string> {
  label: string;
  shownLabel?: string;
  /** Without one, the placeholder shows and the field acts as a menu. */
  value: Value | undefined;
  options: Option<Value>[];
  onChange: (value: Value) => void;
  placeholder?: string;
}

export function SelectField<Value extends string>({
  label,
  shownLabel = label,
  value,
  options,
  onChange,
  placeholder,
}: Props<Value>) {
  const id = useId();
  function choose(chosen: string) {
    const option = options.find((each) => each.value === chosen);
    if (option) onChange(option.value);
  }
  return (
    <div className={shownLabel ? 'field' : 'field is-bare'}>
      {shownLabel && <label htmlFor={id}>{shownLabel}</label>}
      <select id={id} aria-label={label} value={value ?? ''} onChange={(event) => choose(event.target.value)}>
        {value === undefined && <option value="">{placeholder}</option>}
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

export const optionsOf = <Value extends string>(
  values: readonly Value[],
  labelOf: (value: Value) => string,
): Option<Value>[] => values.map((value) => ({ value, label: labelOf(value) }));
