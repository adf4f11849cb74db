import packed from "waymark:core";
import { fileFunctions } from "./files.js";
import type { Pointer } from "./generated/calls.js";
import { memoryFiles } from "./memory-files.js";
import { Module } from "./module.js";
import { nodeFiles } from "./node-files.js";
import { hasNodeModules, node } from "./node.js";
import { Records } from "./records.js";

/** The one instance of the module that plays and saves. amount.ts has it under the type that it reads amounts in. @internal */
export const instance = new Module();
/** The migrators of open saves, by the `user` of their `waymark_migrator`. @internal */
export const migratorRuns = new Map<number, (context: Pointer) => void>();
/** What the module has sent with `host_receive`. @internal */
export const received: Uint8Array[] = [];

/** What answers the host functions of native/judging.cpp, while a worker may judge. @internal */
export const judging: { host: { packedEnd(): number; answer(): Uint8Array } | undefined } = { host: undefined };

let starting: Promise<void> | undefined;

/** Starts the WebAssembly module. Every function that returns a promise does so too; `amount` needs it done. */
export function ready(): Promise<void> {
  return (starting ??= instance.start(packed, {
    ...fileFunctions(instance, memoryFiles, node && hasNodeModules() ? nodeFiles(node) : undefined),
    ...Records.functions(instance),
    migrate: (context, user) => void migratorRuns.get(user)?.(context),
    packed_end: () => judging.host?.packedEnd(),
    judgement: () => judging.host?.answer(),
    receive: (at, size) => received.push(instance.bytes.slice(at, at + size)),
  }));
}
