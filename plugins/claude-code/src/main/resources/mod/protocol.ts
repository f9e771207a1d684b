// What the mod and kcp say to each other: one line of JSON each way. An empty reply stands for a fault, or for no fold.

/** The conversation, as the settings hooks name it. */
export interface Session {
  session_id: string;
  cwd: string;
  transcript_path?: string;
  agent_id?: string;
}

/** A call that one of kcp's tools is about to make in the place of the client's. */
export interface Question {
  id: string;
  tool: string;
  input: unknown;
}

export interface Verdict {
  id: string;
  decision: string;
  reason?: string;
  rule?: string;
  setting?: string;
}

export interface ContextState {
  context_tokens: number;
  context_window: number;
  /** The client does not say until a resumed session's first reply. */
  cache_warm?: boolean;
  cache_ttl: "5m" | "1h";
  between_turns: boolean;
}

export type FoldTrigger = "kcp" | "manual" | "auto";

export interface FoldMessage {
  role: "user" | "assistant";
  text: string;
  toolUses: { tool_use_id: string; tool: string; input: unknown }[];
  toolResults?: { tool_use_id: string; text: string; isError: boolean; isPinned?: true }[];
}

/** By event, the fields of the request and of its reply. */
export interface Exchanges {
  ModResult: {
    request: {
      tool_use_id: string;
      tool_name: string;
      tool_input: unknown;
      text: string;
      is_error: boolean;
    };
    reply: { text?: string; context?: string };
  };
  /** Names the client's own tools. A conversation that is not new gets the answer that it had. */
  ModDefer: { request: { tools: string[]; is_new: boolean }; reply: { defer: string[]; context?: string } };
  /** By tool, the characters that the mod has had the client leave out. */
  ModDeferred: { request: { chars: Record<string, number> }; reply: { confirmed: boolean } };
  ModRewind: { request: object; reply: object };
  ModStatus: { request: object; reply: { line: string; fault_line: string } };
  ModCommand: {
    request: { args: string; can_fold: boolean };
    reply: { text: string; fold?: true } | { run: string[]; env: Record<string, string> };
  };
  FoldCheck: { request: ContextState; reply: { fold: true } };
  Fold: {
    request: Partial<ContextState> & { trigger: FoldTrigger; messages: FoldMessage[]; will_report: true };
    reply: { results: Record<string, string>; notice: string };
  };
  /** Names the results that the client has taken stubs for. kcp counts no others. */
  ModFolded: { request: { tool_use_ids: string[] }; reply: { notice?: string } };
  ModVerdicts: { request: { answers: Verdict[]; wait: boolean; is_last?: true }; reply: { questions: Question[] } };
}
