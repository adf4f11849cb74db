// The page's side of the worker, which runs one job at a time. It starts with the first.
import script from "waymark:worker";
import { messageOf, WaymarkError } from "./errors.js";
import type { ErrorCode } from "./generated/types.js";
import { builtin, node } from "./node.js";
import type { Jobs, Reply, Request } from "./worker.js";

interface Thread {
  /** The first message is the packed module. */
  post(request: Request | string): void;
  /** Whether it keeps Node running. */
  hold(isBusy: boolean): void;
  stop(): void;
}

let thread: Thread | undefined;
let answer: ((reply: Reply) => void) | undefined;
let turn: Promise<unknown> = Promise.resolve();

function stop(code: ErrorCode, message: string): void {
  thread?.stop();
  thread = undefined;
  answer?.({ code, message });
}

/** The worker's script is text, which every bundler and server can deliver as it is. */
function spawn(): Thread {
  const fail = (cause: string): void => stop("io", `the planner's worker failed: ${cause}`);
  if (node && !("Worker" in globalThis)) {
    const worker = new (builtin("node:worker_threads").Worker)(script, { eval: true, execArgv: [] });
    worker.on("message", (reply: Reply) => answer?.(reply)).on("error", (error) => fail(error.message));
    return {
      post: (request) => worker.postMessage(request),
      hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      stop: () => void worker.removeAllListeners("message").terminate(),
    };
  }
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url, { name: "waymark" });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => answer?.(data);
  worker.onerror = (event) =>
    fail(event.message || "it could not start; a Content-Security-Policy must allow worker-src blob:");
  return {
    post: (request) => worker.postMessage(request),
    hold: () => undefined,
    stop: () => {
      worker.onmessage = null;
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

async function start(): Promise<Thread> {
  const { default: packed } = await import("waymark:planner");
  const started = spawn();
  started.post(packed);
  return started;
}

async function run(request: Request, signal: AbortSignal | undefined): Promise<unknown> {
  thread ??= await start().catch((error: unknown) => {
    throw new WaymarkError("io", `the planner could not be loaded: ${messageOf(error)}`, { cause: error });
  });
  const cancel = (): void => stop("cancelled", "the search was cancelled");
  signal?.addEventListener("abort", cancel);
  try {
    const reply = await new Promise<Reply>((resolve) => {
      answer = resolve;
      if (signal?.aborted) return resolve({ code: "cancelled", message: "the search was cancelled" });
      thread?.hold(true);
      thread?.post(request);
    });
    if ("value" in reply) return reply.value;
    // After a trap the module's memory is not to be trusted.
    if (reply.code === "internal") stop(reply.code, reply.message);
    throw new WaymarkError(reply.code, reply.message);
  } finally {
    answer = undefined;
    signal?.removeEventListener("abort", cancel);
    (thread as Thread | undefined)?.hold(false);
  }
}

export function inWorker<Job extends keyof Jobs>(
  job: Job,
  values: Parameters<Jobs[Job]>,
  signal?: AbortSignal,
): Promise<ReturnType<Jobs[Job]>> {
  const result = turn.then(() => run({ job, values }, signal));
  turn = result.catch(() => undefined);
  return result as Promise<ReturnType<Jobs[Job]>>;
}
