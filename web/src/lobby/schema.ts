import type { Options, Schema } from "../protocol";
import { capitalised, spelledOut } from "../ui/wording";

/** One of a game's options, as a form needs it. */
export interface OptionField {
  name: string;
  label: string;
  hint?: string;
  standard: unknown;
  control: "choice" | "check" | "number" | "text";
  choices: unknown[];
  schema: Schema;
}

export function optionFields(root: Schema): OptionField[] {
  const resolved = (schema: Schema): Schema => ({
    ...root.$defs?.[schema.$ref?.split("/").at(-1) ?? ""],
    ...schema,
  });
  return Object.entries(root.properties ?? {}).map(([name, property]) => {
    const whole = resolved(property);
    const forms = (whole.anyOf?.map(resolved) ?? [whole]).filter((form) => form.type !== "null");
    const listed = forms.map((form) => form.enum ?? ("const" in form ? [form.const] : null));
    const schema = forms[0] ?? whole;
    return {
      name,
      label: property.title ?? capitalised(spelledOut(name)),
      hint: whole.description,
      standard: whole.default,
      control: listed.every(Boolean) ? "choice" : controlFor(forms),
      choices: [...new Set(whole.default === null ? [null, ...listed.flat()] : listed.flat())],
      schema,
    };
  });
}

function controlFor(forms: Schema[]): OptionField["control"] {
  if (forms.every(({ type }) => type === "boolean")) return "check";
  return forms.every(({ type }) => type === "integer" || type === "number") ? "number" : "text";
}

/** What was typed, as the option's value. Anything but plain text is read as JSON where it can be. */
export function typedValue(field: OptionField, text: string): unknown {
  if (text.trim() === "") return undefined;
  if (field.control === "number") return Number(text);
  if (field.schema.type === "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function withDefaults(fields: OptionField[], chosen: Options): Options {
  return Object.fromEntries(fields.map(({ name, standard }) => [name, chosen[name] ?? standard]));
}

/** The options that differ from their defaults, in words. */
export function unusualOptions(fields: OptionField[], options: Options): string[] {
  return fields.flatMap(({ name, label, standard }) => {
    const value = options[name] ?? standard;
    if (value === standard || typeof value === "object") return [];
    return `${label}: ${typeof value === "boolean" ? (value ? "yes" : "no") : value}`;
  });
}
