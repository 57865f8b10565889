// The library's levels, sizes and variants, and the fields that choose among them.

import { useSignal } from "@preact/signals";
import type { InputHTMLAttributes } from "preact";
import { useEffect } from "preact/hooks";

import type { Choice, Menus } from "../engine/types.ts";
import { engine } from "../engine/client.ts";
import type { Job } from "./job.ts";
import { complaint } from "./words.ts";

const OTHER = "other";

/** The menus, once the engine has given them. If it cannot, `job` says why. */
export function useMenus(job: Job): Menus | null {
  const menus = useSignal<Menus | null>(null);
  useEffect(() => {
    engine.menus().then(
      (given) => (menus.value = given),
      (error: unknown) => (job.failure.value = complaint(error)),
    );
  }, [job, menus]);
  return menus.value;
}

interface Props {
  legend: string;
  name: string;
  type: "radio" | "checkbox";
  choices: Choice[];
  /** The names that are chosen at first. */
  chosen: string[];
  /** Whether to leave out each choice's few words. */
  brief?: boolean;
}

export function Choices({ legend, name, type, choices, chosen, brief }: Props) {
  return (
    <fieldset class={brief ? "choices brief" : "choices"}>
      <legend>{legend}</legend>
      {choices.map(({ name: value, title, detail }) => (
        <label key={value} title={brief ? detail : undefined}>
          <input type={type} name={name} value={value} defaultChecked={chosen.includes(value)} />
          <b>{title}</b> {!brief && <small>{detail}</small>}
        </label>
      ))}
    </fieldset>
  );
}

export type Options = (readonly [value: string, title: string])[];

interface SelectProps {
  label: string;
  name?: string | undefined;
  options: Options;
  value: string;
  onChoose: (value: string) => void;
}

export function Select({ label, name, options, value, onChoose }: SelectProps) {
  return (
    <label>
      {label}
      <select name={name} value={value} onInput={(event) => onChoose(event.currentTarget.value)}>
        {options.map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

interface OrOtherProps extends Omit<SelectProps, "value" | "onChoose"> {
  /** The value at first. */
  chosen: string;
  onChoose?: ((value: string) => void) | undefined;
  /** The field for a value that the menu lacks. */
  other: InputHTMLAttributes;
}

/** A short menu, whose last entry opens a field for anything else. */
export function MenuOrOther({ label, name, options, chosen, onChoose, other }: OrOtherProps) {
  const value = useSignal(chosen);
  const isOther = useSignal(!options.some(([it]) => it === chosen));
  const choose = (picked: string) => {
    value.value = picked;
    onChoose?.(picked);
  };
  return (
    <div class="with-other">
      <Select
        label={label}
        name={isOther.value ? undefined : name}
        options={[...options, [OTHER, "Other"]]}
        value={isOther.value ? OTHER : value.value}
        onChoose={(picked) => {
          isOther.value = picked === OTHER;
          choose(isOther.value ? "" : picked);
        }}
      />
      {isOther.value && (
        <input
          {...other}
          name={name}
          required
          value={value.value}
          onInput={(event) => choose(event.currentTarget.value)}
        />
      )}
    </div>
  );
}

type SizeProps = Pick<OrOtherProps, "chosen" | "onChoose"> & { sizes: Choice[]; brief?: boolean };

/** The field `size`. */
export function SizeField({ sizes, brief, ...rest }: SizeProps) {
  return (
    <MenuOrOther
      {...rest}
      label="Size"
      name="size"
      options={sizes.map(({ name, title, detail }) => [
        name,
        brief ? title : `${title} · ${detail}`,
      ])}
      other={{ "aria-label": "Rows", placeholder: "Rows", type: "number", min: 1, max: 99 }}
    />
  );
}

/** A function from a field's name to its value in `form`; several values are joined by commas. */
export function fieldsOf(form: HTMLFormElement): (name: string) => string {
  const data = new FormData(form);
  return (name) => (data.getAll(name) as string[]).join(",");
}

/** A seed for a new run of puzzles. */
export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
