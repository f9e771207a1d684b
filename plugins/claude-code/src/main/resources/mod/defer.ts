// Asks kcp which tools a conversation defers, holds to the answer, and reports what that has saved.
import type { Session } from "./protocol.ts";
import { ask, type Host } from "./relay.ts";

/** The client's calls that a deferral needs. */
export interface DeferHost extends Host {
  session(): Promise<Session>;
  /** The names of the client's own tools. */
  tools(): Promise<string[]>;
  /** Whether the model has yet to reply in this conversation. */
  isNew(): Promise<boolean>;
  describeAgain(): void;
}

interface Conversation {
  session: Session;
  asked?: Promise<void>;
  /** Absent until kcp has answered. */
  deferred?: string[];
  /** For the model, with the first prompt. */
  note?: string;
  isDescribed: boolean;
  /** The length of each deferred tool's description. A mod is not shown the rest of a schema. */
  lengths: Map<string, number>;
  reportsLeft: number;
}

/** The client confirms a deferral with its second request, or never. */
const MAX_REPORTS = 10;

/** How the names of kcp's own tools begin. */
const OWN_PREFIX = "mcp__plugin_kcp_kcp__kcp_";

let current: Conversation | undefined;

/** The note to send with a prompt, if any. */
export async function beforePrompt(host: DeferHost): Promise<string | undefined> {
  const conversation = await settle(host, true);
  const { note } = conversation;
  conversation.note = undefined;
  return note;
}

/** Whether to defer a built-in tool that the client would send. */
export async function defers(host: DeferHost, tool: string, description: string): Promise<boolean> {
  const conversation = await settle(host, false);
  conversation.isDescribed = true;
  if (!conversation.deferred?.includes(tool)) return false;
  // Once a tool is deferred, the client describes it again at a greater length, for ToolSearch.
  if (!conversation.lengths.has(tool)) conversation.lengths.set(tool, description.length);
  return true;
}

/** Also catches up with a daemon that was late, or a resumed conversation would get its schemas back at a compaction. */
export async function afterRequest(host: DeferHost): Promise<void> {
  if (current !== undefined && current.deferred === undefined) await settle(host, true);
  await report(host);
}

/** Reports the deferral until kcp has seen the client confirm it. */
export async function report(host: Host): Promise<void> {
  const conversation = current;
  if (conversation === undefined || conversation.lengths.size === 0 || conversation.reportsLeft <= 0) return;
  const reply = await ask(host, "ModDeferred", conversation.session, {
    chars: Object.fromEntries(conversation.lengths),
  });
  if (reply !== undefined) conversation.reportsLeft = reply.confirmed ? 0 : conversation.reportsLeft - 1;
}

/** The client describes its tools all at once, and they share one question. */
async function settle(host: DeferHost, retries: boolean): Promise<Conversation> {
  const session = await host.session();
  if (current?.session.session_id !== session.session_id) {
    current = { session, isDescribed: false, lengths: new Map(), reportsLeft: MAX_REPORTS };
  }
  const conversation = current;
  if (conversation.asked === undefined || (retries && conversation.deferred === undefined)) {
    conversation.asked = choose(host, conversation).catch(() => undefined);
  }
  await conversation.asked;
  return conversation;
}

async function choose(host: DeferHost, conversation: Conversation): Promise<void> {
  const [tools, isNew] = await Promise.all([host.tools(), host.isNew()]);
  const reply = await ask(host, "ModDefer", conversation.session, { tools, is_new: isNew });
  if (reply === undefined || conversation.deferred !== undefined) return;
  conversation.deferred = reply.defer;
  conversation.note = reply.context;
  if (conversation.isDescribed && reply.defer.length > 0) host.describeAgain();
}

/** Writes the names of kcp's tools with a shell's braces. It depends on the text alone, as a resumed session asks again. */
export function abbreviate(listing: string): string {
  return listing.replace(new RegExp(`^${OWN_PREFIX}\\w+(?:\\n${OWN_PREFIX}\\w+)+$`, "gm"), (lines) => {
    const names = lines.split("\n").map((line) => line.slice(OWN_PREFIX.length));
    const byFirstWord = new Map<string, string[]>();
    for (const name of names) {
      const word = name.slice(0, name.indexOf("_") + 1) || name;
      byFirstWord.set(word, [...(byFirstWord.get(word) ?? []), name.slice(word.length)]);
    }
    const groups = [...byFirstWord].map(([word, ends]) => word + (ends.length > 1 ? `{${ends.join()}}` : ends.join()));
    return `${OWN_PREFIX}{${groups.join()}}`;
  });
}
