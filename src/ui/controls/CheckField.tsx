interface Props {
  label: string;
  isLabelHidden?: boolean;
  /** `mixed` is for several pools that differ. */
  value: boolean | 'mixed';
  onChange: (isOn: boolean) => void;
}

export function CheckField({ label, isLabelHidden, value, onChange }: Props) {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={value === true}
        ref={(input) => {
          if (input) input.indeterminate = value === 'mixed';
        }}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className={isLabelHidden ? 'visually-hidden' : undefined}>{label}</span>
    </label>
  );
}
