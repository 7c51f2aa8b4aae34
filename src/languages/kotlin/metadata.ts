import type { Annotation } from '../../classfile/annotations.js';
import { messageOf } from '../../support/errors.js';
import { ProtobufMessage } from '../../support/protobuf-message.js';
import { MalformedMetadata, unpackSevenBits } from '../bytes.js';
import { stringsIn } from '../language.js';
import { PREDEFINED } from './class-names.js';
import type { KotlinMember, TypeAlias } from './declarations.js';
import { hides, MemberDecoder, PUBLIC_FINAL } from './member-decoder.js';

// The kotlin.Metadata annotation. Field numbers are those of metadata.proto and jvm_metadata.proto in Kotlin's compiler.

export enum Kind {
  CLASS = 1,
  FILE = 2,
  MULTI_FILE_FACADE = 4,
  MULTI_FILE_PART = 5,
}

const SEALED = 3;

/** The protobuf reader throws plain errors. */
function decoding<T>(decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw error instanceof MalformedMetadata ? error : new MalformedMetadata(messageOf(error));
  }
}

export class KotlinMetadata {
  readonly kind: Kind;
  /** For a multi-file facade, the classes that hold its parts. */
  readonly parts: readonly string[] = [];
  private readonly stringTable: ProtobufMessage | undefined = undefined;
  private readonly body: ProtobufMessage | undefined = undefined;
  private decodedStrings: string[] | undefined = undefined;
  private decodedMembers: KotlinMember[] | undefined = undefined;

  constructor(private readonly annotation: Annotation) {
    this.kind = Number(annotation.elements.get('k') ?? Kind.CLASS);
    const data = stringsIn(annotation.elements.get('d1'));
    if (this.kind === Kind.MULTI_FILE_FACADE) this.parts = data;
    // Android's build tools leave the annotation with no data.
    if (data.length === 0 || ![Kind.CLASS, Kind.FILE, Kind.MULTI_FILE_PART].includes(this.kind)) return;
    const text = data.join('');
    const bytes = text.startsWith('\0')
      ? Buffer.from(text.slice(1), 'latin1')
      : unpackSevenBits(Buffer.from(text.replace(/^\uffff/, '')));
    [this.stringTable, this.body] = decoding(() => ProtobufMessage.pair(bytes));
  }

  private get flags(): number {
    return (this.kind === Kind.CLASS ? this.body?.int(1) : undefined) ?? PUBLIC_FINAL;
  }

  get hidden(): boolean {
    return hides(this.flags);
  }

  get sealed(): boolean {
    return ((this.flags >> 4) & 3) === SEALED;
  }

  get companion(): string | undefined {
    const index = this.kind === Kind.CLASS ? this.body?.int(4) : undefined;
    return index === undefined ? undefined : decoding(() => this.string(index));
  }

  /** For a part of a multi-file class, the class through which it is called. */
  get facade(): string | undefined {
    return this.kind === Kind.MULTI_FILE_PART ? stringsIn(this.annotation.elements.get('xs'))[0] : undefined;
  }

  get members(): readonly KotlinMember[] {
    const { body } = this;
    if (!body) return [];
    return (this.decodedMembers ??= decoding(() => {
      const decoder = new MemberDecoder(this.string, body.one(30)?.all(1) ?? [], decoding);
      const isClass = this.kind === Kind.CLASS;
      return [
        ...(isClass ? body.all(8).map((constructor) => decoder.constructorOf(constructor)) : []),
        ...body.all(isClass ? 9 : 3).map((method) => decoder.functionOf(method)),
        ...body.all(isClass ? 10 : 4).flatMap((property) => decoder.propertyOf(property)),
      ];
    }));
  }

  /** Those at the top level of a file. */
  get typeAliases(): TypeAlias[] {
    return decoding(() =>
      (this.kind === Kind.CLASS ? [] : (this.body?.all(5) ?? [])).map((alias) => ({
        name: this.string(alias.int(2)),
        hidden: hides(alias.int(1) ?? PUBLIC_FINAL),
      })),
    );
  }

  private readonly string = (index: number | undefined): string => {
    const text = (this.decodedStrings ??= this.readStrings())[index ?? -1];
    if (text === undefined) throw new MalformedMetadata('it names a string that it lacks');
    return text;
  };

  /** Each record says how to read the next few strings: as a predefined name, or as a class's name or descriptor. */
  private readStrings(): string[] {
    const strings = stringsIn(this.annotation.elements.get('d2'));
    let at = 0;
    for (const record of this.stringTable!.all(1)) {
      const [predefined, operation] = [PREDEFINED[record.int(2) ?? -1], record.int(3)];
      for (const end = Math.min(at + (record.int(1) ?? 1), strings.length); at < end; at++) {
        const text = predefined ?? strings[at]!;
        strings[at] = operation ? (operation === 2 ? text.slice(1, -1) : text).replaceAll('$', '.') : text;
      }
    }
    return strings;
  }
}
