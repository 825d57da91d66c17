// Starts `ramrod lsp` for .rules files.
import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration("ramrod").get<string>("path", "ramrod");
  const watcher = workspace.createFileSystemWatcher("**/*.{rules,csv}");
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "ramrod",
    "Ramrod",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "ramrod" }], synchronize: { fileEvents: watcher } },
  );
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Cannot run "${command}". Say where ramrod is in the setting ramrod.path.`);
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
