// What the mod notes of each agent's context, and reads from its messages.
import type { SessionMessage } from "claude-code";
import type { FoldMessage } from "./protocol.ts";
import type { Stubs } from "./stubs.ts";

/** The client ends a turn in which compactions follow each other closely. */
const MIN_REQUESTS = 10;

/** The client's own estimate for what the API has not yet counted. */
const CHARS_PER_TOKEN = 4;

/** A context since its last compaction, or since the mod first saw it. */
export class Context {
  /** When it last set out for a request. */
  activeAt = 0;
  /** Whether kcp asked for a fold at the last check. */
  isDue = false;
  /** Whether the threshold was lowered for its next request. */
  isArmed = false;
  /** Those of the fold with which it began, until kcp has heard what became of them. */
  stubs: Stubs | undefined;
  /** Whether that fold replaced nothing, since the client did not append the results again. */
  hasFoldFailed = false;
  readonly followsCompaction: boolean;
  private readonly answered = new Set<string>();
  private turns = 0;
  private hasWaited = false;

  constructor(followsCompaction = false, stubs?: Stubs) {
    this.followsCompaction = followsCompaction;
    this.stubs = stubs;
  }

  noteResult(id: string): void {
    if (!this.hasWaited) this.answered.add(id);
  }

  noteTurn(): void {
    this.turns++;
  }

  /** Whether enough requests have passed for a fold. One reply can have many calls, so only the messages can tell. */
  async hasWaitedEnough(messages: () => Promise<readonly SessionMessage[]>): Promise<boolean> {
    if (!this.hasWaited && this.turns + this.answered.size >= MIN_REQUESTS) {
      const calling = replies(await messages()).filter((ids) => ids.some((id) => this.answered.has(id)));
      this.hasWaited = this.turns + calling.length >= MIN_REQUESTS;
    }
    return this.hasWaited;
  }
}

/** Whether the last reply has a call, other than this one, that has no result yet. */
export function awaitsOtherResults(messages: readonly SessionMessage[], id: string): boolean {
  const answered = new Set(messages.flatMap((message) => message.toolResults ?? []).map((one) => one.tool_use_id));
  return (replies(messages).at(-1) ?? []).some((call) => call !== id && !answered.has(call));
}

/** An estimate of what has come in after the last reply. */
export function uncountedTokens(messages: readonly SessionMessage[]): number {
  const texts = messages
    .slice(messages.findLastIndex((message) => message.role === "assistant") + 1)
    .flatMap((message) => [message.text, ...(message.toolResults ?? []).map((result) => result.text)]);
  return Math.round(texts.reduce((chars, text) => chars + text.length, 0) / CHARS_PER_TOKEN);
}

/** Leaves out the tools' own records, which repeat the text. */
export function forFold(messages: readonly SessionMessage[], mayFold: (id: string) => boolean): FoldMessage[] {
  return messages.map(({ role, text, toolUses, toolResults }) => ({
    role,
    text,
    toolUses: toolUses.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input })),
    toolResults: toolResults?.map(({ tool_use_id, text, isError }) => ({
      tool_use_id,
      text,
      isError,
      isPinned: mayFold(tool_use_id) ? undefined : true,
    })),
  }));
}

/** The ids of each reply's calls. Each block of a reply is a message of its own. */
function replies(messages: readonly SessionMessage[]): string[][] {
  const all: string[][] = [];
  messages.forEach((message, at) => {
    if (message.role !== "assistant") return;
    if (messages[at - 1]?.role !== "assistant") all.push([]);
    all.at(-1)?.push(...message.toolUses.map((use) => use.tool_use_id));
  });
  return all;
}
