/**
 * Runs `job` soon after each call, one run at a time. Calls that arrive meanwhile share the next
 * run, so a fast typist never queues work and an old reply never lands after a newer one.
 */
export function coalesce(job: () => Promise<unknown>, delay = 0): () => Promise<void> {
  let previous: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;

  async function run(after: Promise<unknown>) {
    await Promise.allSettled([after, new Promise((wake) => setTimeout(wake, delay))]);
    next = null;
    await job();
  }

  return () => (next ??= previous = run(previous));
}
