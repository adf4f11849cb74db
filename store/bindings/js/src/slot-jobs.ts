// The calls that read all of a save's history and change nothing. Each runs on the page or, for a long one, in a worker.
import { memoryFiles } from "./memory-files.js";
import type { Module } from "./module.js";

export const slotJobs = {
  export: ({ calls }: Module, path: string) => memoryFiles.captureLarge((file) => calls.export(path, file, false)),
  exportLimited: ({ calls }: Module, path: string, limit: number) => calls.export_bytes(path, limit),
  exportCode: ({ calls }: Module, path: string) => calls.export_code(path),
  verify: ({ calls }: Module, path: string) => calls.verify(path),
  compare: ({ calls }: Module, path: string, name: string, file: Uint8Array) =>
    memoryFiles.lend(name, file, (lent) => calls.compare(lent, path)),
};

export type SlotJob = keyof typeof slotJobs;
export type ValuesOf<Job extends SlotJob> =
  Parameters<(typeof slotJobs)[Job]> extends [Module, string, ...infer Values] ? Values : never;
export type ResultOf<Job extends SlotJob> = ReturnType<(typeof slotJobs)[Job]>;

export function runSlotJob<Job extends SlotJob>(
  module: Module,
  path: string,
  job: Job,
  values: ValuesOf<Job>,
): ResultOf<Job> {
  return (slotJobs[job] as (...given: unknown[]) => ResultOf<Job>)(module, path, ...values);
}
