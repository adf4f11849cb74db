// pack.js makes these modules.

/** A WebAssembly module, as xz in base64. */
declare module "wasm:*" {
  const packed: string;
  export default packed;
}

/** The bundle of worker.ts. */
declare module "waymark:worker" {
  const script: string;
  export default script;
}
