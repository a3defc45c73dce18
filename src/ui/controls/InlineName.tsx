interface Props {
  label: string;
  name: string;
  /** Null if the edit was abandoned. */
  onDone: (name: string | null) => void;
}

/** After the menu that asked for it has handed the focus back to its button. */
const takeFocus = (input: HTMLInputElement | null) =>
  void requestAnimationFrame(() => requestAnimationFrame(() => input?.select() ?? input?.focus()));

/** Renames in place: Enter or leaving keeps the name, Escape drops it. */
export function InlineName({ label, name, onDone }: Props) {
  return (
    <input
      className="inline-name"
      aria-label={label}
      defaultValue={name}
      maxLength={200}
      ref={takeFocus}
      onBlur={({ target }) => onDone(target.value.trim() || null)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') currentTarget.value = '';
        if (key === 'Escape' || key === 'Enter') currentTarget.blur();
      }}
    />
  );
}
