import { JobQueue } from "./threads.js";

const queue = new JobQueue("the planner", async () => (await import("waymark:planner")).default);

/** Runs a search, or a question to a history. @internal */
export const inWorker: JobQueue["run"] = (job, values, signal) => queue.run(job, values, signal);
