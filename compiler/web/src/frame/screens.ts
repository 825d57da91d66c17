// Where the parts of the workshop make themselves known. The build runs every src/*/register.tsx.
import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";

export interface Screen {
  /** Its address, as in "#odds". */
  id: string;
  title: string;
  icon: LucideIcon;
  /** Lower numbers come first. */
  order: number;
  Component: ComponentType;
  /** It is shown with no project open, and has no place among a project's screens. */
  standsAlone?: boolean;
}

export type Pane = Omit<Screen, "standsAlone">;

export const screens: Screen[] = [];
export const panes: Pane[] = [];

function insert<Item extends Pane>(list: Item[], item: Item): void {
  list.push(item);
  list.sort((one, other) => one.order - other.order);
}

export const addScreen = (screen: Screen): void => insert(screens, screen);

/** A pane stands beside the text on the Write screen, or on a phone takes its place. */
export const addPane = (pane: Pane): void => insert(panes, pane);
