// The text of a tool's result. Images and other blocks stay as they are.

interface Block {
  type: string;
  text?: string;
}

export type ToolResult = {
  type: "tool_result";
  tool_use_id: string;
  content?: string | readonly Block[];
  is_error?: boolean;
};

export function isToolResult(block: { type: string }): block is ToolResult {
  return block.type === "tool_result";
}

export function isOnlyText({ content = "" }: ToolResult): boolean {
  return typeof content === "string" || content.every((block) => block.type === "text");
}

export function textOf({ content = "" }: ToolResult): string {
  return typeof content === "string"
    ? content
    : content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

/** The text takes the place of the first block of text, and the others go. */
export function withText(result: ToolResult, text: string): ToolResult {
  const { content = "" } = result;
  if (typeof content === "string") return { ...result, content: text };
  const first = content.findIndex((block) => block.type === "text");
  const blocks = content.flatMap((block, at) =>
    at === first ? [{ type: "text", text }] : block.type === "text" ? [] : [block],
  );
  return { ...result, content: blocks };
}
