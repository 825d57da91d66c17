// Joins what two tabs did to one project.
import { isSame, type NamedVersion, type Project } from "../project/project";

type Entries<Value> = Readonly<Record<string, Value>>;

/** It is null if both changed the same thing in different ways. */
export function merge(base: Project, mine: Project, theirs: Project): Project | null {
  let clashes = false;

  function one<Value>(before: Value, first: Value, second: Value): Value {
    if (isSame(second, before) || isSame(first, second)) return first;
    clashes ||= !isSame(first, before);
    return second;
  }

  function each<Value>(entriesOf: (project: Project) => Entries<Value>): Entries<Value> {
    const [before, first, second] = [base, mine, theirs].map((project) => new Map(Object.entries(entriesOf(project))));
    const keys = Object.keys({ ...entriesOf(theirs), ...entriesOf(mine) });
    const joined = keys.map((key) => [key, one(before?.get(key), first?.get(key), second?.get(key))]);
    return Object.fromEntries(joined.filter(([, value]) => value !== undefined));
  }

  const versionsOf = (project: Project): Entries<NamedVersion> =>
    Object.fromEntries(project.versions.map((version) => [`#${version.id}`, version]));
  const merged: Project = {
    id: mine.id,
    name: one(base.name, mine.name, theirs.name),
    main: one(base.main, mine.main, theirs.main),
    variants: one(base.variants, mine.variants, theirs.variants),
    files: each((project) => project.files),
    settings: each((project) => project.settings),
    kept: each((project) => project.kept),
    versions: Object.values(each(versionsOf)),
    changed: Math.max(mine.changed, theirs.changed),
  };
  return clashes ? null : merged;
}
