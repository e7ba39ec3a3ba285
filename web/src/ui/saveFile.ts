/** Hands the user a file, as a download. */
export function saveFile(name: string, parts: BlobPart[], type: string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob(parts, { type }));
  anchor.download = name;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
