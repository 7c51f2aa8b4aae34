import { readFileSync, writeFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';

/**
 * Writes a jar that holds the classes of `jar` several times over, each time with another last letter in `root`, the
 * package that they lie under. Names keep their lengths, so the class files stay sound.
 */
export function writeCopies(jar: string, root: string, count: number, path: string): string {
  const classes = unzipSync(readFileSync(jar), {
    filter: ({ name }) => name.startsWith(root) && name.endsWith('.class'),
  });
  const files: Record<string, Uint8Array> = {};
  for (let copy = 0; copy < count; copy++) {
    const renamed = (text: string): string => text.replaceAll(root, root.slice(0, -1) + copy.toString(36));
    for (const [name, bytes] of Object.entries(classes)) {
      files[renamed(name)] = Buffer.from(renamed(Buffer.from(bytes).toString('latin1')), 'latin1');
    }
  }
  writeFileSync(path, zipSync(files));
  return path;
}
