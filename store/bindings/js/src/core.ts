import packed from "wasm:core";
import type { Pointer } from "./common-api.js";
import type { CoreApi } from "./core-api.js";
import { WaymarkError } from "./errors.js";
import { fileFunctions } from "./files.js";
import { MemoryFiles } from "./memory-files.js";
import { Module } from "./module.js";
import { nodeFiles } from "./node-files.js";
import { node } from "./node.js";
import { Records } from "./records.js";

/** The one instance of the module that plays and saves. @internal */
export const core = new Module<CoreApi>();
/** @internal */
export const memoryFiles = new MemoryFiles();
/** The migrators of open saves, by the `user` of their `waymark_migrator`. @internal */
export const migratorRuns = new Map<number, (context: Pointer) => void>();
/** What the module has sent with `host_receive`. @internal */
export const received: Uint8Array[] = [];

let starting: Promise<void> | undefined;

async function start(): Promise<void> {
  if (node && !("getBuiltinModule" in (node as object)))
    throw new WaymarkError("io", "Waymark needs Node 20.16, or 22.3 or later");
  await core.start(packed, {
    ...fileFunctions(core, memoryFiles, node && nodeFiles(node)),
    ...Records.functions(core),
    migrate: (context, user) => void migratorRuns.get(user)?.(context),
    receive: (at, size) => received.push(core.bytes.slice(at, at + size)),
  });
}

/** Starts the WebAssembly module. Every function that returns a promise does so too; `amount` needs it done. */
export function ready(): Promise<void> {
  return (starting ??= start());
}
