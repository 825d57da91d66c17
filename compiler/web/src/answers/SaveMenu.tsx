import { Braces, Download, FileChartColumn, FileText, Sheet } from "lucide-preact";
import type { JSX } from "preact";
import type { Result } from "../engine";
import { download, nameForFile } from "../frame";
import { Menu } from "../ui";

const FORMS = [
  { format: "html", ending: "html", title: "As a web page", icon: FileChartColumn },
  { format: "csv", ending: "csv", title: "For a spreadsheet (CSV)", icon: Sheet },
  { format: "markdown", ending: "md", title: "For a forum (Markdown)", icon: FileText },
  { format: "json", ending: "json", title: "For a program (JSON)", icon: Braces },
] as const;

/** Offers each form that the result has. */
export function SaveMenu({ result, title }: { result: Result; title: string }): JSX.Element {
  const items = FORMS.map(({ format, ending, ...item }) => {
    const text = result.answers[format];
    return text !== undefined && { ...item, run: () => download(`${nameForFile(title)}.${ending}`, text) };
  });
  return (
    <Menu kind="plain" icon={Download} items={items}>
      Save
    </Menu>
  );
}
