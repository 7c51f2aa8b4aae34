import { Acc, has } from '../../../classfile/access.js';
import type { ClassFile } from '../../../classfile/class-file.js';
import { Tag } from '../../../classfile/constant-pool.js';
import { binaryName, packageOf } from '../../../classfile/descriptors.js';
import type { Library } from '../../../jvm/library.js';
import { cached, groupBy } from '../../../support/collections.js';
import { sampleAt, sampleOf } from './jdk-additions.js';

/** A sample of the text of each Class and String constant of some classes. Few are sought, so it is not sorted. */
interface Index {
  readonly files: readonly ClassFile[];
  readonly samples: Int32Array;
  /** For each file, where its samples end. */
  readonly ends: readonly number[];
}

/** Which of a library's classes name another. Only a question about a public class makes it read them all. */
export class ClassUsers {
  private packages: Map<string, string[]> | undefined = undefined;
  private readonly holders = new Map<string, ClassFile[]>();
  private readonly indexes = new Map<string | undefined, Index>();

  constructor(private readonly library: Library) {}

  /** The classes that may refer to `file`, with itself. */
  of(file: ClassFile, isPackagePrivate: boolean = !has(file, Acc.PUBLIC)): ClassFile[] {
    return this.holding(file.name, isPackagePrivate ? packageOf(file.name) : undefined);
  }

  /** Whether a class that could use it has its name as a string. */
  isNamedInText(file: ClassFile): boolean {
    const home = has(file, Acc.PUBLIC) ? undefined : packageOf(file.name);
    return this.holding(binaryName(file.name), home).some((other) => other !== file);
  }

  private holding(text: string, home: string | undefined): ClassFile[] {
    return cached(this.holders, `${text};${home}`, () => this.search(text, home));
  }

  private search(text: string, home: string | undefined): ClassFile[] {
    const wanted = Buffer.from(text);
    const sample = sampleOf(wanted, 0, wanted.length);
    const { files, samples, ends } = cached(this.indexes, home, () => this.index(home));
    const holders: ClassFile[] = [];
    for (let at = samples.indexOf(sample), i = 0; at >= 0; at = samples.indexOf(sample, ends[i])) {
      while (ends[i]! <= at) i++;
      if (files[i]!.bytes.includes(wanted)) holders.push(files[i]!);
    }
    return holders;
  }

  private index(home: string | undefined): Index {
    const { library } = this;
    const names =
      home === undefined
        ? library.outlines.keys()
        : (this.packages ??= groupBy(library.outlines.keys(), packageOf)).get(home);
    const files = Array.from(names ?? [], (name) => library.find(name)!);
    const samples = new Int32Array(files.reduce((sum, { pool }) => sum + pool.count, 0));
    let count = 0;
    const ends = files.map(({ pool }) => {
      for (let constant = 1; constant < pool.count; constant++) {
        const tag = pool.tag(constant);
        if (tag === Tag.Class || tag === Tag.String) samples[count++] = sampleAt(pool, pool.target(constant, tag));
      }
      return count;
    });
    return { files, samples: samples.subarray(0, count), ends };
  }
}
