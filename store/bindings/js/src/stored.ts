// What the core makes of a save that is not open.
import { core } from "./amount.js";
import { WaymarkError } from "./errors.js";
import type { SaveSummary } from "./generated/types.js";
import { memoryFiles } from "./memory-files.js";
import type { Store } from "./store.js";

/** Or else why there is none. */
export function summaryOf(store: Store): SaveSummary | WaymarkError {
  try {
    return store.mount(core.calls.summarize);
  } catch (error) {
    if (error instanceof WaymarkError) return error;
    throw error;
  }
}

export async function summarizeStore(store: Store): Promise<SaveSummary> {
  const summary = summaryOf(store);
  if (!(summary instanceof WaymarkError)) return summary;
  if (!store.records?.missed) throw summary;
  // Damage makes the core look further.
  return store.withAll(() => store.mount(core.calls.summarize));
}

export function exportOf(store: Store): Uint8Array<ArrayBuffer> {
  return memoryFiles.capture((file) => store.mount((path) => core.calls.export(path, file, false)));
}
