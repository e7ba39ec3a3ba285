import { use, useId, type InputHTMLAttributes, type ReactNode } from "react";
import { FieldFault } from "./Form";

type InputProps = InputHTMLAttributes<HTMLInputElement> & { label: string };

export function TextField({ label, hint, ...input }: InputProps & { hint?: ReactNode }) {
  const id = useId();
  const fault = use(FieldFault);
  const error = fault?.field === input.name ? fault?.message : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-invalid={!!error} aria-describedby={`${id}-note`} {...input} />
      <div id={`${id}-note`} className="note">
        {error ? (
          <p className="fault" role="alert">
            {error}
          </p>
        ) : (
          hint
        )}
      </div>
    </div>
  );
}

export function Check({ label, ...input }: InputProps) {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  choices: [value: T, text: string][];
  onChange(value: T): void;
  hideLabel?: boolean;
  hint?: string;
}

/** A few choices side by side. */
export function Segments<T>({ label, value, choices, onChange, hideLabel, hint }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset className="field">
      <legend className={hideLabel ? "unseen" : undefined}>{label}</legend>
      <div className="segments">
        {choices.map(([each, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={each === value}
              onChange={() => onChange(each)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
      <div className="note">{hint}</div>
    </fieldset>
  );
}

export function Select<T>({ label, value, choices, onChange, hint }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={choices.findIndex(([each]) => each === value)}
        onChange={(event) => onChange(choices[Number(event.target.value)]![0])}
      >
        {choices.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
      <div className="note">{hint}</div>
    </div>
  );
}
