/** Node's `process`, where there is one. Its modules come from that, so that a bundler finds no import to resolve. */
export const node = ((): NodeJS.Process | undefined => {
  const { process } = globalThis as { process?: Partial<NodeJS.Process> };
  return process?.versions?.node === undefined ? undefined : (process as NodeJS.Process);
})();
