import { signal } from "@preact/signals";
import { CircleCheck, CircleX, Info, type LucideIcon, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Button } from "./Button";

export type Tone = "info" | "good" | "warning" | "error";

const ICONS: Record<Tone, LucideIcon> = { info: Info, good: CircleCheck, warning: TriangleAlert, error: CircleX };

export function Notice({
  tone = "info",
  onClose,
  children,
}: {
  tone?: Tone;
  onClose?: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon />
      <div>{children}</div>
      {onClose && <Button kind="quiet" icon={X} label="Dismiss" onClick={onClose} />}
    </div>
  );
}

const toasts = signal<readonly { text: string; tone: Tone }[]>([]);
const MOST_TOASTS = 3;

function dismiss(text: string): void {
  toasts.value = toasts.value.filter((toast) => toast.text !== text);
}

/** Says something in a corner. Warnings and errors stay until they are dismissed. */
export function tell(text: string, tone: Tone = "info"): void {
  dismiss(text);
  toasts.value = [...toasts.value, { text, tone }].slice(-MOST_TOASTS);
  if (tone === "info" || tone === "good") setTimeout(() => dismiss(text), 6000);
}

export function Toasts(): JSX.Element {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map(({ text, tone }) => (
        <Notice key={text} tone={tone} onClose={() => dismiss(text)}>
          {text}
        </Notice>
      ))}
    </div>
  );
}

/** With no total, the bar only shows that work goes on. */
export function Busy({
  label,
  done = 0,
  total = 0,
  onStop,
}: {
  label: string;
  done?: number;
  total?: number;
  onStop?: () => void;
}): JSX.Element {
  return (
    <div class="busy">
      <span role="status">{label}</span>
      {total > 0 ? <progress aria-label={label} value={done} max={total} /> : <progress aria-label={label} />}
      {onStop && <Button onClick={onStop}>Stop</Button>}
    </div>
  );
}

/** What a screen says when it has nothing to show, and what to do about it. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
