// How the screens show what the engine has worked out.
import "./answers.css";

export * from "./Bar";
export * from "./figures";
export * from "./SaveMenu";
export * from "./Status";
