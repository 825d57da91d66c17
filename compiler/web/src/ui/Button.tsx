import type { LucideIcon } from "lucide-preact";
import type { ComponentProps, JSX } from "preact";

export type ButtonProps = Omit<ComponentProps<"button">, "class" | "icon"> & {
  kind?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  class?: string;
};

export function Button({
  kind = "plain",
  icon: Icon,
  label,
  children,
  class: extra = "",
  ...rest
}: ButtonProps): JSX.Element {
  const classes = `button ${kind} ${children === undefined ? "icon-only" : ""} ${extra}`;
  return (
    <button type="button" class={classes} aria-label={label} title={label} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}
