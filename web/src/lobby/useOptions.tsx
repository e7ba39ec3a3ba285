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

function Control(props: { field: OptionField; value: unknown; onChange(value: unknown): void }) {
  const { field, value, onChange } = props;
  const { label, hint, schema, standard } = field;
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
      placeholder={typeof standard === "string" ? standard : JSON.stringify(standard ?? undefined)}
      onChange={(event) => onChange(typedValue(field, event.target.value))}
    />
  );
}
