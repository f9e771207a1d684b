// Carries requests to one `kcp hook` child, one at a time. It never throws: any fault gives no reply.
import type { Child } from "claude-code";
import type { Exchanges, Session } from "./protocol.ts";

/** The client's calls that the relay needs. Only the entry module may hold `$`, so it lends them. */
export interface Host {
  open(): Promise<Child>;
  send(child: Child, text: string): Promise<void>;
  /** The next piece of standard output, which may be empty; undefined once the child has ended. */
  read(child: Child): Promise<string | undefined>;
  close(child: Child): Promise<void>;
  after(millis: number, action: () => void): void;
}

/** The child answers within four seconds, with or without a daemon, so one that takes longer has hung. */
const HUNG_MILLIS = 6_000;

/** The client sends at most 4 MiB at once, and a character may take three bytes. */
const MAX_CHARS = 1_300_000;

/** Only a fold is sent in pieces. `kcp hook` reads at most 128 MiB. */
const MAX_FOLD_CHARS = 40_000_000;

let child: Child | undefined;
let queue: Promise<unknown> = Promise.resolve();
let waiting: { since: number; giveUp: () => void } | undefined;
let watching = false;

export function ask<E extends keyof Exchanges>(
  host: Host,
  event: E,
  session: Session,
  request: Exchanges[E]["request"],
): Promise<Exchanges[E]["reply"] | undefined> {
  const line = JSON.stringify({ hook_event_name: event, ...session, ...request }) + "\n";
  const isTooLong = line.length > (event === "Fold" ? MAX_FOLD_CHARS : MAX_CHARS);
  const reply = queue.then(() => (isTooLong ? undefined : deliver(host, line)));
  queue = reply;
  return reply as Promise<Exchanges[E]["reply"] | undefined>;
}

async function deliver(host: Host, line: string): Promise<object | undefined> {
  const hung = new Promise<never>((_, giveUp) => (waiting = { since: Date.now(), giveUp }));
  try {
    watch(host);
    const reply: object = JSON.parse(await Promise.race([exchange(host, line), hung]));
    return Object.keys(reply).length > 0 ? reply : undefined;
  } catch {
    drop(host);
    return undefined;
  } finally {
    waiting = undefined;
  }
}

async function exchange(host: Host, line: string): Promise<string> {
  const used = child;
  const open = used ?? (child = await host.open());
  let [, reply] = await Promise.all([send(host, open, line), host.read(open)]).catch(() => []);
  if (reply === undefined && used !== undefined && child === used) {
    // The child has ended since its last reply.
    drop(host);
    return exchange(host, line);
  }
  while (reply !== undefined && !reply.endsWith("\n")) {
    const piece = await host.read(open);
    reply = piece === undefined ? undefined : reply + piece;
  }
  if (reply === undefined) throw new Error("kcp hook has ended");
  return reply;
}

async function send(host: Host, open: Child, line: string): Promise<void> {
  for (let start = 0, end = 0; start < line.length; start = end) {
    end = start + MAX_CHARS;
    // A piece must not end between the halves of a surrogate pair.
    if ((line.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    await host.send(open, line.slice(start, end));
  }
}

function drop(host: Host): void {
  if (child !== undefined) host.close(child).catch(() => undefined);
  child = undefined;
}

/** One timer serves all requests, since setting one costs a call of the client. */
function watch(host: Host): void {
  if (watching || waiting === undefined) return;
  host.after(Math.max(0, waiting.since + HUNG_MILLIS - Date.now()), () => {
    watching = false;
    if (waiting !== undefined && Date.now() - waiting.since >= HUNG_MILLIS) waiting.giveUp();
    else watch(host);
  });
  watching = true;
}
