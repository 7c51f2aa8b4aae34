import { create, toBinary } from '@bufbuild/protobuf';
import { file_google_protobuf_descriptor as sample, FileDescriptorProtoSchema } from '@bufbuild/protobuf/wkt';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Descriptor } from '../../../src/contracts/protobuf/descriptor.js';
import { InputError } from '../../../src/support/errors.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 1000);

const encode = (file) => Buffer.from(toBinary(FileDescriptorProtoSchema, file));
const decode = (bytes) => new Descriptor(bytes, 'p.Outer', 'lib.jar').decode();

test('reads descriptor.proto as an independent decoder does', () => {
  const messages = (list) => list.flatMap((message) => [message, ...messages(message.nestedMessages)]);
  const numbers = (members) => members.map(({ name, number }) => [name, number]);
  const ours = decode(encode(sample.proto)).declarations.filter(({ kind }) => kind === 'message');
  expect(ours.map(({ name, members }) => [name, numbers(members)])).toEqual(
    messages(sample.messages).map(({ typeName, fields }) => [typeName, numbers(fields)]),
  );
});

test('damaged bytes decode, or are refused with the name of the class', () => {
  const whole = encode(sample.proto);
  const place = fc.nat(whole.length - 1);
  let refused = 0;
  const property = fc.property(
    fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 4 }),
    fc.option(place),
    (edits, end) => {
      const bytes = Buffer.from(whole);
      for (const [at, value] of edits) bytes[at] = value;
      try {
        decode(bytes.subarray(0, end ?? undefined));
      } catch (error) {
        refused++;
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toContain('p.Outer');
        expect(error.message).not.toMatch(/Cannot read|is not a function|is not iterable|call stack/);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: RUNS });
  expect(refused).toBeGreaterThan(RUNS / 10);
});

test('nesting past the limit is refused', () => {
  let message = { name: 'M' };
  for (let i = 0; i < 300; i++) message = { name: 'M', nestedType: [message] };
  const file = create(FileDescriptorProtoSchema, { name: 'deep.proto', messageType: [message] });
  expect(() => decode(encode(file))).toThrow('limit of 256');
});
