// All that a screen needs from the frame, apart from the components in ../ui.
export { editFile, offsetOf, redo, showPlace, undo } from "../editor/documents";
export { download } from "../keep/download";
export { headingOf } from "../project/heading";
export * from "../project/paths";
export type { Contents, NamedVersion, Project, Texts } from "../project/project";
export * from "../project/store";
export { engine } from "./engine";
export { MessageList, PlaceLink } from "./MessageList";
export { jsonOf, type Operation, useOperation } from "./operation";
export { addressOf, goTo, route } from "./route";
export { addPane, addScreen } from "./screens";
