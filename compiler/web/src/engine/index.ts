export * from "./engine";
export type * from "./play";
export type * from "./requests";
export type * from "./results";
export { startEngine } from "./start";
