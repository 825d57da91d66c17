/** Hands a file to the browser to save. */
export function download(name: string, contents: string | Uint8Array): void {
  const url = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
