// The files of a drop or of a file input, with those in folders. `grading/uploads.rs` is the other end.

/** A file and its path. */
type Upload = [string, File];

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<Upload> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    yield [entry.fullPath.slice(1), file];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return;
    for (const inner of batch) yield* filesUnder(inner);
  }
}

/** They come in the order of their paths, as the command finds them. */
export async function uploadsOf(event: Event): Promise<Upload[]> {
  const uploads: Upload[] = [];
  const folders: FileSystemEntry[] = [];
  // A drop forgets its items at the first `await`.
  if (event instanceof DragEvent) {
    for (const item of event.dataTransfer?.items ?? []) {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) folders.push(entry);
      else if (file) uploads.push([file.name, file]);
    }
  } else if (event.target instanceof HTMLInputElement) {
    for (const file of event.target.files ?? []) uploads.push([file.webkitRelativePath || file.name, file]);
    // Otherwise choosing the same file again would be no change.
    event.target.value = "";
  }
  for (const folder of folders) for await (const upload of filesUnder(folder)) uploads.push(upload);
  const key = ([path]: Upload) => path.replaceAll("/", "\0");
  return uploads.sort((one, other) => (key(one) < key(other) ? -1 : 1));
}
