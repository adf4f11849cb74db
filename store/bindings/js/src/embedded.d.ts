// pack.js makes these modules.

/** The WebAssembly that plays and saves, gzipped and in base64. */
declare module "waymark:core" {
  const packed: string;
  export default packed;
}

/** The same with the searches and the debugger. */
declare module "waymark:planner" {
  const packed: string;
  export default packed;
}

/** The bundle of worker.ts. */
declare module "waymark:worker" {
  const script: string;
  export default script;
}
