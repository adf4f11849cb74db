// A slot's history at one moment, in a form that a worker can read a record at a time without waiting.
import { BlobFile } from "./blob-file.js";
import { batchesOf, giveWay } from "./pacing.js";
import { bytesIn, type Key, Records } from "./records.js";

export interface SlotImage {
  readonly name: string;
  /** Where each record lies in `blob`. */
  readonly index: readonly (readonly [key: Key, offset: number, size: number])[];
  /** Only the names. */
  readonly aside: readonly string[];
  readonly blob: Blob;
}

/** Lends `work` a function that gets stored records, all of one moment. */
export type Reading = (work: (get: (key: Key) => Promise<unknown>) => Promise<void>) => Promise<void>;

/** Of `records` as they are at the call. No more than a batch of the stored ones is ever in memory. */
export async function imageOf(records: Records, reading: Reading): Promise<SlotImage> {
  const { name, unfetched, atHand } = records;
  const aside = [...records.aside.keys()];
  const index: [Key, number, number][] = [];
  const blobs: Blob[] = [];
  let size = 0;
  const add = (batch: readonly (readonly [Key, Uint8Array])[]): void => {
    for (const [key, { length }] of batch) index.push([key, (size += length) - length, length]);
    blobs.push(new Blob(batch.map(([, bytes]) => bytes as BlobPart)));
  };
  if (unfetched.length > 0) {
    await reading(async (get) => {
      for (const keys of batchesOf(unfetched))
        add(await Promise.all(keys.map(async (key) => [key, bytesIn(await get(key))] as const)));
    });
  }
  for (const batch of batchesOf(atHand)) {
    add(batch);
    await giveWay();
  }
  return { name, index, aside, blob: new Blob(blobs) };
}

/** For a worker. The caller releases them. */
export function recordsIn({ name, index, aside, blob }: SlotImage): Records {
  const file = new BlobFile(blob);
  const places = new Map(index.map(([key, ...place]) => [String(key), place]));
  return new Records(name, [...index.map(([key]) => key), ...aside.map(Records.asideKey)], (key) => {
    const [offset, size] = places.get(String(key)) ?? [];
    if (offset === undefined || size === undefined) return undefined;
    const bytes = new Uint8Array(size);
    file.read(offset, bytes);
    return bytes;
  });
}
