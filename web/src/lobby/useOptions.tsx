import { useState } from "react";
import { lookOf } from "../looks";
import type { Kind, Options } from "../protocol";
import { Check, Select, TextField } from "../ui/fields";
import { capitalised } from "../ui/wording";
import { optionFields, typedValue, withDefaults, type OptionField } from "./schema";

/** The form for a game's options, made from its schema. Only what was changed is sent. */
export function useOptions({ kind, title, options: schema }: Kind) {
  const [chosenByKind, setChosen] = useState<Record<string, Options>>({});
  const chosen = chosenByKind[kind] ?? {};
  const all = optionFields(schema);
  const values = withDefaults(all, chosen);
  const idle = lookOf(kind).idleOptions?.(values) ?? [];
  const fields = all.filter(({ name }) => !idle.includes(name));
  const options = Object.fromEntries(fields.map(({ name }) => [name, chosen[name]]));

  const optionsForm = fields.length > 0 && (
    <details key={kind}>
      <summary>{title} options</summary>
      <div className="pairs">
        {fields.map((field) => (
          <Control
            key={field.name}
            field={field}
            value={values[field.name]}
            chosen={chosen[field.name]}
            onChange={(value) =>
              setChosen({ ...chosenByKind, [kind]: { ...chosen, [field.name]: value } })
            }
          />
        ))}
      </div>
    </details>
  );
  return { options, optionsForm };
}

interface ControlProps {
  field: OptionField;
  value: unknown;
  /** Undefined while the option is left at its default. */
  chosen: unknown;
  onChange(value: unknown): void;
}

const asTyped = (value: unknown) =>
  typeof value === "string" ? value : JSON.stringify(value ?? undefined);

function Control({ field, value, chosen, onChange }: ControlProps) {
  const { label, hint, schema, standard } = field;
  // The box keeps its own text, since "1." is on its way to a number. It starts from what is sent.
  const [shownAtFirst] = useState(asTyped(chosen));
  if (field.control === "choice") {
    const text = (choice: unknown) => String(choice ?? "none").replace(/^[a-z]+$/, capitalised);
    const choices = field.choices.map((choice): [unknown, string] => [choice, text(choice)]);
    return <Select {...{ label, hint, value, choices, onChange }} />;
  }
  if (field.control === "check") {
    return (
      <div className="field">
        <Check
          label={label}
          checked={!!value}
          onChange={(event) => onChange(event.target.checked)}
        />
        <div className="note">{hint}</div>
      </div>
    );
  }
  return (
    <TextField
      {...{ label, hint }}
      name={`option-${field.name}`}
      type={field.control}
      min={schema.minimum}
      max={schema.maximum}
      step={schema.type === "integer" ? 1 : "any"}
      placeholder={asTyped(standard)}
      defaultValue={shownAtFirst}
      onChange={(event) => onChange(typedValue(field, event.target.value))}
    />
  );
}
