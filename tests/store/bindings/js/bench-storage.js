// The parts of the benchmark that are about a long history, and about many slots.
/* global waymark, save, memories, next */
import { once } from "node:events";
import { serve } from "./browsers.js";

const ids = Array.from({ length: 9 }, (_, n) => `income${n}`);
const rules = { game: { id: "long", version: "1" }, currency: ids.map((id) => ({ id })) };
const withGoals = (count) => ({
  ...rules,
  game: { id: "long", version: `1.${count}` },
  goal: ids.slice(0, count).map((currency) => ({ id: currency, requires: [{ currency, amount: 1e6 }] })),
});

/** Keeps the page's WebAssembly memories in sight. */
function watchMemories() {
  window.memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    memories.push(made.instance.exports.memory);
    return made;
  };
}

/** In MB: the objects, the array buffers and the module's memory. */
async function heapOf(page) {
  const session = await page.context().newCDPSession(page);
  for (let round = 0; round < 2; ++round) await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  const module = await page.evaluate(() => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0));
  return (usedSize + backingStorageSize + module) / 1e6;
}

/** Nine earnings of uneven amounts each second. They do not merge, so every one is stored. */
async function playHours([hours, currencies]) {
  for (let minute = 0; minute < 60 * hours; ++minute) {
    for (let second = 0; second < 60; ++second) {
      save.advance(1000);
      for (const id of currencies) save.earn(id, 1000 * Math.random());
    }
    if (minute % 10 === 9) await save.flush();
  }
}

/** How long `window.next` takes, and the longest that a timer had to wait meanwhile. */
async function timeNext() {
  const start = performance.now();
  let [last, longest] = [start, 0];
  const tick = () => ([last, longest] = [performance.now(), Math.max(longest, performance.now() - last)]);
  const timer = setInterval(tick);
  await next();
  tick();
  clearInterval(timer);
  return [last - start, longest];
}

/** Other programs lengthen a wait, so this also gives the processor time of the page's longest task. */
async function stallOfNext(page) {
  const session = await page.context().newCDPSession(page);
  const events = [];
  session.on("Tracing.dataCollected", ({ value }) => events.push(...value));
  await session.send("Tracing.start", { traceConfig: { includedCategories: ["toplevel", "__metadata"] } });
  const [total, wait] = await page.evaluate(timeNext);
  await Promise.all([once(session, "Tracing.tracingComplete"), session.send("Tracing.end")]);
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const pages = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
  const task = events.reduce((most, one) => Math.max(most, pages.has(threadOf(one)) ? (one.tdur ?? 0) : 0), 0);
  return `longest task ${(task / 1000).toFixed(0)} ms, longest wait ${wait.toFixed(0)} ms, in all ${total.toFixed(0)} ms`;
}

export async function measureLongGame(context) {
  const page = await context.newPage();
  await page.addInitScript(watchMemories);
  await page.goto(`${await serve()}/page.html`);
  await page.evaluate(async (given) => void (window.save = await waymark.open("long", given)), rules);
  await page.evaluate(playHours, [1, ids]);
  const early = await heapOf(page);
  await page.evaluate(playHours, [99, ids]);
  const late = await heapOf(page);
  console.log(
    `heap: ${early.toFixed(1)} MB after 1 hour, ${late.toFixed(1)} MB after 100: ${(late / early).toFixed(2)}`,
  );
  console.log(`that save is ${await page.evaluate(async () => ((await save.exportBlob()).size / 1e6).toFixed(1))} MB`);

  for (const [count, where] of ["with a worker", "on the page alone"].entries()) {
    await page.reload();
    if (count > 0) await page.evaluate(() => delete window.Worker);
    const steps = {
      starting: () => void (window.next = () => waymark.ready()),
      "adding a goal": (given) => void (window.next = async () => (window.save = await waymark.open("long", given))),
      exportBlob: () => void (window.next = () => save.exportBlob()),
      export: () => void (window.next = () => save.export()),
    };
    for (const [name, step] of Object.entries(steps)) {
      await page.evaluate(step, withGoals(count + 1));
      console.log(`${name}, ${where}: ${await stallOfNext(page)}`);
    }
    console.log(`heap after those: ${(await heapOf(page)).toFixed(1)} MB`);
  }
  await page.close();
}

/** Ten hours of the same play, with a commit each minute, pass the limit several times. */
export async function measureLimit(context) {
  for (const historyLimit of [250_000, 1_000_000]) {
    const page = await context.newPage();
    await page.goto(`${await serve()}/page.html`);
    const prepare = async ([given, limit, currencies]) => {
      const limited = await waymark.open(`limit ${limit}`, given, { historyLimit: limit });
      window.next = async () => {
        for (let second = 1; second <= 36_000; ++second) {
          limited.advance(1000);
          for (const id of currencies) limited.earn(id, 1000 * Math.random());
          if (second % 60 === 0) await limited.flush();
        }
      };
    };
    await page.evaluate(prepare, [rules, historyLimit, ids]);
    console.log(`playing under a limit of ${historyLimit} bytes: ${await stallOfNext(page)}`);
    await page.close();
  }
}

async function listAndOpen(given) {
  for (let slot = 0; slot < 100; ++slot) {
    const made = await waymark.open(`slot ${slot}`, given);
    for (let i = 0; i < 2000; ++i) made.earn("income0", i);
    await made.close();
  }
  const timed = async (work) => {
    const times = [];
    for (let round = 0; round < 9; ++round) {
      const start = performance.now();
      const opened = await work();
      times.push(performance.now() - start);
      for (const one of opened) await one.close?.();
    }
    return times.sort((a, b) => a - b)[4].toFixed(1);
  };
  const openFive = async () => {
    const opened = [];
    for (let slot = 0; slot < 5; ++slot) opened.push(await waymark.open(`slot ${slot}`, given));
    return opened;
  };
  return `listing 100 slots: ${await timed(() => waymark.listSlots())} ms; opening five: ${await timed(openFive)} ms`;
}

export async function measureSlots(context) {
  const page = await context.newPage();
  await page.goto(`${await serve()}/page.html`);
  console.log(await page.evaluate(listAndOpen, { ...rules, game: { id: "many", summary: ["currency:income0"] } }));
  await page.close();
}
