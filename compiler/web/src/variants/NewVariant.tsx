import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { files, goTo, mainPath } from "../frame";
import { startFile } from "../start/NewDialog";
import { Button } from "../ui";

async function writeVariant(): Promise<void> {
  const before = files.value;
  await startFile("variant", { joinsProject: true, base: mainPath.value });
  if (files.value !== before) goTo("write");
}

export function NewVariant(): JSX.Element {
  return (
    <Button icon={Plus} onClick={writeVariant}>
      New variant
    </Button>
  );
}
