import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { moveFocus } from "./keys";

export interface MenuItem {
  title: string;
  icon: LucideIcon;
  keys?: string;
  run: () => unknown;
}

/** A button that drops a list of commands. An item that is false is left out. */
export function Menu({ items, ...button }: ButtonProps & { items: readonly (MenuItem | false)[] }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const close = (): void => {
    setOpen(false);
    root.current?.querySelector("button")?.focus();
  };
  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    root.current?.querySelector<HTMLElement>("[role=menuitem]")?.focus();
    const closeIfOutside = (event: Event): void => {
      if (!root.current?.contains(event.target as Node)) setOpen(false);
    };
    addEventListener("pointerdown", closeIfOutside);
    return () => removeEventListener("pointerdown", closeIfOutside);
  }, [isOpen]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" || event.key === "Tab") close();
    else moveFocus(event, "ArrowUp", "ArrowDown");
  };
  const choose = (item: MenuItem): void => {
    close();
    item.run();
  };
  return (
    <div class="menu" ref={root}>
      <Button kind="quiet" aria-haspopup="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} {...button} />
      {isOpen && (
        <div role="menu" onKeyDown={onKeyDown}>
          {items.map(
            (item) =>
              item && (
                <button key={item.title} type="button" role="menuitem" tabIndex={-1} onClick={() => choose(item)}>
                  <item.icon />
                  <span>{item.title}</span>
                  {item.keys && <kbd>{item.keys}</kbd>}
                </button>
              ),
          )}
        </div>
      )}
    </div>
  );
}
