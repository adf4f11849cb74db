// Long work on the page goes in pieces, so that frames are drawn in between.

/** Lets other tasks run. A timer would not do, since a hidden page gets one a second. */
export function giveWay(): Promise<void> {
  if (!("MessageChannel" in globalThis)) return Promise.resolve();
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => (port1.close(), resolve());
    port2.postMessage(0);
  });
}

/** So many records take a few milliseconds to ask for, or to copy. */
const batchSize = 32;

export function* batchesOf<T>(things: readonly T[]): Generator<T[]> {
  for (let at = 0; at < things.length; at += batchSize) yield things.slice(at, at + batchSize);
}
