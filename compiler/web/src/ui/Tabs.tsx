import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { moveFocus } from "./keys";

export interface Tab<Id extends string = string> {
  id: Id;
  title: string;
  icon?: LucideIcon;
}

interface Props<Id extends string> {
  label: string;
  tabs: readonly Tab<Id>[];
  value: Id;
  onChange: (id: Id) => void;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange }: Props<Id>): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const chosen = list.current?.querySelector<HTMLElement>("[aria-selected=true]");
    if (chosen) list.current?.scrollTo({ left: chosen.offsetLeft - list.current.offsetLeft - 32 });
  }, [value]);
  return (
    <div
      ref={list}
      class="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={(event) => moveFocus(event, "ArrowLeft", "ArrowRight")?.click()}
    >
      {tabs.map(({ id, title, icon: Icon }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === value}
          tabIndex={id === value ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {Icon && <Icon />}
          {title}
        </button>
      ))}
    </div>
  );
}
