// Puts a fold's stubs in place. A message that a mod rebuilds loses the rows that follow it: a folder's CLAUDE.md, a
// hook's context, a prompt typed meanwhile. So a fold hands back every message whole. The client then appends each once
// more, and there a result gets its stub.
import type { SessionMessage } from "claude-code";
import { isOnlyText, textOf, type ToolResult } from "./results.ts";

/** The stubs of one fold, from kcp's reply until the client has appended their results. */
export class Stubs {
  /** The calls whose results have their stubs by now. */
  readonly taken: string[] = [];
  readonly notice: string;
  private readonly waiting = new Map<string, { stored: string; stub: string }>();

  constructor(messages: readonly SessionMessage[], stubs: Record<string, string>, notice: string) {
    this.notice = notice;
    for (const { tool_use_id: id, text } of messages.flatMap((message) => message.toolResults ?? [])) {
      const stub = stubs[id];
      if (stub !== undefined) this.waiting.set(id, { stored: text, stub });
    }
  }

  /** A result stays whole if it holds more than the text that kcp has stored, such as an image. */
  take(result: ToolResult): string | undefined {
    const entry = this.waiting.get(result.tool_use_id);
    this.waiting.delete(result.tool_use_id);
    if (entry === undefined || !isOnlyText(result) || textOf(result) !== entry.stored) return undefined;
    this.taken.push(result.tool_use_id);
    return entry.stub;
  }

  isComplete(): boolean {
    return this.waiting.size === 0;
  }
}
