// What the mod and kcp say to each other: one line of JSON each way. A reply without `ok` stands for a fault.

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

/** By event, the fields of the request and of its reply. */
export interface Exchanges {
  ModResult: {
    request: {
      tool_use_id: string;
      tool_name: string;
      tool_input: unknown;
      text: string;
      is_error: boolean;
      /** Whether a settings hook has replaced an output that the client has also saved to a file; absent if unknown. */
      is_replaced?: boolean;
    };
    reply: { text?: string; context?: string };
  };
  ModRewind: { request: object; reply: object };
  ModStatus: { request: object; reply: { line: string; fault_line: string } };
  ModCommand: { request: { args: string }; reply: { text: string } | { run: string[]; env: Record<string, string> } };
  ModVerdicts: { request: { answers: Verdict[]; wait: boolean; is_last?: true }; reply: { questions: Question[] } };
}
