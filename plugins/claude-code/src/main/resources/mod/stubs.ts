// Puts a fold's stubs in place. A message that a mod rebuilds loses the rows that follow it: a folder's CLAUDE.md, a
// hook's context, a prompt typed meanwhile. So a fold hands back every message whole. The client then appends each once
// more, and there a result gets its stub. Only a terminal's /compact appends none, and so needs them rebuilt.
import type { ApiMessage, SessionMessage } from "claude-code";
import { isOnlyText, isToolResult, textOf, type ToolResult } from "./results.ts";

/** The stubs of one fold, from kcp's reply until the client has stored the folded conversation. */
export class Stubs {
  /** The calls whose results have their stubs by now. */
  readonly taken: string[] = [];
  readonly notice: string;
  /** False if the user has interrupted the compaction. */
  isStored = false;
  /** The results that the client has yet to append. */
  private readonly waiting = new Map<string, { stored: string; stub: string | undefined }>();
  private readonly rebuilt: string[] = [];

  constructor(messages: readonly SessionMessage[], stubs: Record<string, string>, notice: string) {
    this.notice = notice;
    for (const { tool_use_id: id, text } of messages.flatMap((message) => message.toolResults ?? [])) {
      this.waiting.set(id, { stored: text, stub: stubs[id] });
    }
  }

  /** A result stays whole if it holds more than the text that kcp has stored, such as an image. */
  take(result: ToolResult): string | undefined {
    const entry = this.waiting.get(result.tool_use_id);
    this.waiting.delete(result.tool_use_id);
    if (entry?.stub === undefined || !isOnlyText(result) || textOf(result) !== entry.stored) return undefined;
    this.taken.push(result.tool_use_id);
    return entry.stub;
  }

  /** The messages with their stubs. Only `bareResults` may have one. */
  rebuild(messages: readonly SessionMessage[]): SessionMessage[] {
    const folded = messages.map((message) => {
      const results = message.toolResults ?? [];
      const ids = results.map((result) => result.tool_use_id).filter((id) => this.waiting.get(id)?.stub !== undefined);
      if (ids.length === 0) return message;
      this.rebuilt.push(...ids);
      const toolResults = results.map(({ tool_use_id, text, isError }) => ({
        tool_use_id,
        text: this.waiting.get(tool_use_id)?.stub ?? text,
        isError,
      }));
      return { role: message.role, text: message.text, toolUses: [], toolResults };
    });
    this.waiting.clear();
    return folded;
  }

  /** The client has stored the compaction's boundary, and with it the rebuilt messages. */
  noteBoundary(): void {
    this.isStored = true;
    this.taken.push(...this.rebuilt.splice(0));
  }

  isComplete(): boolean {
    return this.waiting.size === 0 && this.rebuilt.length === 0;
  }
}

/** The calls whose results are sent as their text alone, with nothing between them and the model's next reply. */
export function bareResults(messages: readonly SessionMessage[], sent: readonly ApiMessage[]): Set<string> {
  const texts = new Map(
    messages.flatMap((message) => message.toolResults ?? []).map((one) => [one.tool_use_id, one.text]),
  );
  const bare = new Set<string>();
  sent.forEach(({ content }, at) => {
    const results = content.flatMap((block) => (isToolResult(block) ? [block] : []));
    const isBare =
      results.length === content.length &&
      sent[at + 1]?.role === "assistant" &&
      results.every((result) => isOnlyText(result) && textOf(result) === texts.get(result.tool_use_id));
    if (isBare) for (const result of results) bare.add(result.tool_use_id);
  });
  return bare;
}
