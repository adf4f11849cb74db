// The blocks of a game's files, as store/bindings/godot/web/mirror.hpp passes them.

export type Block = readonly [name: string, bytes: Uint8Array];

export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function* unpack(packed: Uint8Array): Generator<Block> {
  const view = new DataView(packed.buffer);
  let at = 0;
  // A copy, since IndexedDB would store the whole buffer of a view.
  const field = (): Uint8Array => packed.slice(at + 4, (at += 4 + view.getUint32(at, true)));
  while (at < packed.length) yield [new TextDecoder().decode(field()), field()];
}

export function pack(blocks: readonly Block[]): Uint8Array {
  const fields = blocks.flatMap(([name, bytes]) => [new TextEncoder().encode(name), bytes]);
  const packed = new Uint8Array(fields.reduce((size, field) => size + 4 + field.length, 0));
  const view = new DataView(packed.buffer);
  let at = 0;
  for (const field of fields) {
    view.setUint32(at, field.length, true);
    packed.set(field, at + 4);
    at += 4 + field.length;
  }
  return packed;
}
