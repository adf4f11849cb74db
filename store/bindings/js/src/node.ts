import { WaymarkError } from "./errors.js";

const host = globalThis as { process?: Partial<NodeJS.Process>; require?: (id: string) => unknown };

/** Node's `process`, where there is one. A page of Electron or NW.js may have it too. */
export const node = host.process?.versions?.node === undefined ? undefined : (host.process as NodeJS.Process);

/** Whether `builtin` works. */
export const hasNodeModules = (): boolean => node !== undefined && ("getBuiltinModule" in node || "require" in host);

/** One of Node's modules, in a way that leaves a bundler no import to resolve. Before Node 20.16 it takes `require`. */
export const builtin = ((id: string): unknown => {
  if (hasNodeModules()) return host.process?.getBuiltinModule?.(id) ?? host.require?.(id.replace("node:", ""));
  throw new WaymarkError("io", "this needs Node 20.16, Node 22.3 or later, or a page that has Node's `require`");
}) as NodeJS.Process["getBuiltinModule"];
