import { PenLine } from "lucide-preact";
import { setExtensions } from "../editor/documents";
import { extensionsFor } from "../editor/extensions";
import { addScreen } from "../frame";
import { Write } from "./Write";

setExtensions(extensionsFor);
addScreen({ id: "write", title: "Write", icon: PenLine, order: 10, Component: Write });
