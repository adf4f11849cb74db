// The page's side of a worker, which runs one job of worker.ts at a time. It starts with the first.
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

/** The worker's script is text, which every bundler and server can deliver as it is. */
function spawn(answer: (reply: Reply) => void, fail: (cause: string) => void): Thread {
  if (node && !("Worker" in globalThis)) {
    const worker = new (builtin("node:worker_threads").Worker)(script, { eval: true, execArgv: [] });
    worker.on("message", answer).on("error", (error) => fail(error.message));
    return {
      post: (request) => worker.postMessage(request),
      hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      stop: () => void worker.removeAllListeners("message").terminate(),
    };
  }
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url, { name: "waymark" });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => answer(data);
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

/** @internal */
export class JobQueue {
  #thread: Thread | undefined;
  #answer: ((reply: Reply) => void) | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #idling: ReturnType<typeof setTimeout> | undefined;

  /** `load` gives the packed module. After `patience` milliseconds without a job, the worker's memory is given back. */
  constructor(
    private readonly name: string,
    private readonly load: () => Promise<string> | string,
    private readonly patience?: number,
  ) {}

  run<Job extends keyof Jobs>(
    job: Job,
    values: Parameters<Jobs[Job]>,
    signal?: AbortSignal,
  ): Promise<ReturnType<Jobs[Job]>> {
    const result = this.#turn.then(() => this.#run({ job, values }, signal));
    this.#turn = result.catch(() => undefined);
    return result as Promise<ReturnType<Jobs[Job]>>;
  }

  #stop(code: ErrorCode, message: string): void {
    this.#thread?.stop();
    this.#thread = undefined;
    this.#answer?.({ code, message });
  }

  async #start(): Promise<Thread> {
    const packed = await this.load();
    const thread = spawn(
      (reply) => this.#answer?.(reply),
      (cause) => this.#stop("io", `${this.name}'s worker failed: ${cause}`),
    );
    thread.post(packed);
    return thread;
  }

  async #run(request: Request, signal: AbortSignal | undefined): Promise<unknown> {
    clearTimeout(this.#idling);
    const thread = (this.#thread ??= await this.#start().catch((error: unknown) => {
      throw new WaymarkError("io", `${this.name} could not be loaded: ${messageOf(error)}`, { cause: error });
    }));
    const cancel = (): void => this.#stop("cancelled", "the search was cancelled");
    signal?.addEventListener("abort", cancel);
    try {
      const reply = await new Promise<Reply>((resolve) => {
        this.#answer = resolve;
        if (signal?.aborted) return resolve({ code: "cancelled", message: "the search was cancelled" });
        thread.hold(true);
        thread.post(request);
      });
      if ("value" in reply) return reply.value;
      // After a trap the module's memory is not to be trusted.
      if (reply.code === "internal") this.#stop(reply.code, reply.message);
      throw new WaymarkError(reply.code, reply.message);
    } finally {
      this.#answer = undefined;
      signal?.removeEventListener("abort", cancel);
      thread.hold(false);
      if (this.patience !== undefined) this.#idling = setTimeout(cancel, this.patience);
    }
  }
}
