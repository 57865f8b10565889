// Fields that show one member of a record, and report changes to it.

import type { InputHTMLAttributes } from "preact";

type Keys<Values, Value> = {
  [Key in keyof Values]: Values[Key] extends Value ? Key : never;
}[keyof Values];

export interface Bound<Value> {
  value: Value;
  onChoose: (value: Value) => void;
}

/** Gives the props that tie a field to one of `values`. */
export function binder<Values>(values: Values, onChange: (values: Values) => void) {
  return <Key extends Keys<Values, string | boolean>>(key: Key): Bound<Values[Key]> => ({
    value: values[key],
    onChoose(value) {
      onChange({ ...values, [key]: value });
    },
  });
}

type InputProps = Bound<string> & { label: string; wide?: boolean } & Pick<
    InputHTMLAttributes,
    "placeholder" | "required" | "min" | "max" | "maxLength" | "pattern" | "inputMode" | "title"
  >;

/** Text, or with a `min` a number. */
export function Input({ label, wide, value, onChoose, ...rest }: InputProps) {
  return (
    <label class={wide ? "wide" : undefined}>
      {label}
      <input
        {...rest}
        {...(rest.min === undefined ? { type: "text" } : { type: "number" })}
        value={value}
        autocomplete="off"
        onInput={({ currentTarget }) => onChoose(currentTarget.value)}
      />
    </label>
  );
}

export function Tick({ label, value, onChoose }: Bound<boolean> & { label: string }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onInput={() => onChoose(!value)} /> {label}
    </label>
  );
}

export function Prose({
  label,
  placeholder,
  value,
  onChoose,
}: Bound<string> & { label: string; placeholder: string }) {
  return (
    <label>
      {label}
      <textarea
        rows={6}
        maxLength={1 << 20}
        placeholder={placeholder}
        value={value}
        onInput={({ currentTarget }) => onChoose(currentTarget.value)}
      />
    </label>
  );
}
