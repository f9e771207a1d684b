// Lowers the client's threshold for compaction, which is the only way to start one within a turn or headless.
// All agents of the process share the variable and commands inherit it, so it is low only just before a request.

/** The client's calls that this needs. */
export interface ThresholdHost {
  percent(): Promise<string | undefined>;
  /** False if the client refuses. */
  setPercent(value: string | undefined): Promise<boolean>;
  /** A second variable holds the user's own value meanwhile, so that it outlasts a reload of the mod. */
  saved(): Promise<string | undefined>;
  save(value: string | undefined): Promise<unknown>;
  after(millis: number, action: () => void): void;
}

/** Every context is over this share of its window, and no user would choose it. */
const LOW_PERCENT = "0.0001";

/** A request that has not begun by then was cancelled. Also the longest that a compaction takes to reach the mod. */
const MAX_DELAY_MILLIS = 10_000;

let isLow = false;
let restoredAt = 0;
let changes = 0;
let queue: Promise<unknown> = Promise.resolve();

export function isLowered(): boolean {
  return isLow;
}

/** Whether a context that set out for its next request at that time may have met the lowered threshold. */
export function mayHaveTripped(since: number): boolean {
  return isLow || (since <= restoredAt && Date.now() - restoredAt < MAX_DELAY_MILLIS);
}

export function lower(host: ThresholdHost): Promise<void> {
  return inOrder(async () => {
    const change = ++changes;
    host.after(MAX_DELAY_MILLIS, () => {
      if (change === changes) void restore(host);
    });
    const own = await host.percent();
    if (own === LOW_PERCENT) return;
    await host.save(own);
    isLow = true;
    isLow = await host.setPercent(LOW_PERCENT);
  });
}

/** Leaves a value that somebody else has set meanwhile. */
export function restore(host: ThresholdHost): Promise<void> {
  return inOrder(async () => {
    if ((await host.percent()) === LOW_PERCENT) {
      await host.setPercent(await host.saved());
      await host.save(undefined);
      restoredAt = Date.now();
    }
    isLow = false;
  });
}

function inOrder(change: () => Promise<void>): Promise<void> {
  const done = queue.then(change).catch(() => undefined);
  queue = done;
  return done;
}
