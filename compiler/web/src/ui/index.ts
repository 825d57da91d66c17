import "./tokens.css";
import "./ui.css";

export * from "./Button";
export * from "./Dialog";
export * from "./fields";
export * from "./Menu";
export * from "./notices";
export * from "./Page";
export * from "./Tabs";

/** "1 file", "2,000 games". */
export function counted(count: number, noun: string): string {
  // The first use of a locale takes longer than a tap may.
  return `${Number.isInteger(count) && count < 1000 ? count : count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
