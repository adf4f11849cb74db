// @ts-check
// usage: node pad-calls.js INPUT.wasm OUTPUT.wasm
// WebKit's interpreter dates an exception by the instruction after the call that threw it. Where a `try` starts or ends
// there, it picks the wrong handler, which may destroy objects that were never made. So each such call gets a `nop`.
// WebKitGTK 2.50 has this fault for indirect calls, and https://github.com/WebKit/WebKit/pull/51954 describes it for the
// ends of a `try`. This must come after wasm-opt, which removes every `nop`.
import { readFileSync, writeFileSync } from "node:fs";
import wasmparser from "wasmparser";

const { BinaryReader, BinaryReaderState: State, OperatorCode: Code, SectionCode } = wasmparser;
const calls = new Set([Code.call, Code.call_indirect]);
const edges = new Set([Code.try, Code.catch, Code.catch_all, Code.delegate]);

const [input = "", output = ""] = process.argv.slice(2);
const module = new Uint8Array(readFileSync(input));

/** @param {number} number @returns {number[]} */
const leb128 = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >>> 7)]);
/** @param {number} at */
const afterLeb128 = (at) => at + 1 + module.subarray(at).findIndex((byte) => byte < 128);
/** @param {Uint8Array[]} parts */
function sized(parts) {
  const content = Buffer.concat(parts);
  return Buffer.concat([Uint8Array.from(leb128(content.length)), content]);
}

const reader = new BinaryReader();
reader.setData(module.buffer, 0, module.length);
const read = () => {
  if (!reader.read() || reader.state === State.ERROR) throw reader.error ?? new Error(`${input} has no code`);
  return reader.state;
};
const result = () => /** @type {{ id?: number, code?: number }} */ (reader.result);

/** The next function, whose size is at `start`. @param {number} start */
function paddedFunction(start) {
  const parts = [];
  let [copied, followsCall] = [afterLeb128(start), false];
  for (let at = reader.position; read() !== State.END_FUNCTION_BODY; at = reader.position) {
    const { code = Code.nop } = result();
    if (followsCall && edges.has(code)) parts.push(module.subarray(copied, (copied = at)), Uint8Array.of(Code.nop));
    followsCall = calls.has(code);
  }
  return sized([...parts, module.subarray(copied, reader.position)]);
}

let section = 0;
while (read() !== State.BEGIN_SECTION || result().id !== SectionCode.Code) {
  if (reader.state === State.BEGIN_SECTION) reader.skipSection();
  else section = reader.position;
}
let next = afterLeb128(reader.position);
/** @type {Uint8Array[]} */
const code = [module.subarray(reader.position, next)];
for (; read() === State.BEGIN_FUNCTION_BODY; next = reader.position) code.push(paddedFunction(next));
writeFileSync(output, Buffer.concat([module.subarray(0, section + 1), sized(code), module.subarray(next)]));
