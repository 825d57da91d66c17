import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  hint?: ComponentChildren;
  /** What is wrong with the value. It takes the hint's place. */
  fault?: string | null;
  disabled?: boolean;
}

function Field({
  id,
  label,
  hint,
  fault,
  children,
}: Pick<FieldProps<never>, "label" | "hint" | "fault"> & { id: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
      {(fault || hint) && (
        <p id={`${id}-note`} class={fault ? "fault" : "faint"} aria-live="polite">
          {fault || hint}
        </p>
      )}
    </div>
  );
}

interface TextProps extends FieldProps<string> {
  placeholder?: string;
  inputMode?: "text" | "numeric" | "decimal";
  autofocus?: boolean;
}

export function TextField({ label, hint, fault, onChange, ...rest }: TextProps): JSX.Element {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint} fault={fault}>
      <input
        id={id}
        class="input"
        type="text"
        autocomplete="off"
        aria-invalid={Boolean(fault)}
        aria-describedby={`${id}-note`}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
    </Field>
  );
}

interface SelectProps<Value extends string> extends FieldProps<Value> {
  options: readonly (Value | { value: Value; label: string })[];
}

export function Select<Value extends string>({
  label,
  hint,
  fault,
  onChange,
  options,
  ...rest
}: SelectProps<Value>): JSX.Element {
  const id = useId();
  const labelled = options.map((option) => (typeof option === "string" ? { value: option, label: option } : option));
  return (
    <Field id={id} label={label} hint={hint} fault={fault}>
      <select
        id={id}
        class="input"
        aria-describedby={`${id}-note`}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
        {...rest}
      >
        {labelled.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Checkbox({ label, hint, value, onChange, disabled }: Omit<FieldProps<boolean>, "fault">): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label}
        {hint && <small class="faint">{hint}</small>}
      </span>
    </label>
  );
}
