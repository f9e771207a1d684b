// Holds a conversation to the tools that kcp deferred at its start, since a change would lose the prompt cache.
// The client lists the deferred tools in the conversation itself, so a resumed one needs neither the daemon nor a store.

/** How the names of kcp's own tools begin. */
const OWN_PREFIX = "mcp__plugin_kcp_kcp__kcp_";

let sessionId = "";

/** The tools that kcp chose for the conversation. */
const chosen = new Set<string>();

/** The tools that the client has told the model to load with ToolSearch. */
const listed = new Set<string>();

/** The length of the description of each tool that the mod has deferred. A mod is not shown the rest of a schema. */
const lengths = new Map<string, number>();

const reported = new Set<string>();

/** Starts afresh, and says so, if this is another conversation than before. */
export function enter(id: string): boolean {
  if (id === sessionId) return false;
  for (const state of [chosen, listed, lengths, reported]) state.clear();
  sessionId = id;
  return true;
}

export function choose(tools: string[]): void {
  for (const tool of tools) chosen.add(tool);
}

/** A listing has paragraphs, each a heading and then one name on a line. */
export function noteListing(text: string): void {
  for (const paragraph of text.split("\n\n")) {
    const [heading, ...tools] = paragraph.split("\n");
    if (heading?.includes("deferred")) for (const tool of tools) listed.add(tool);
  }
}

export function listedTools(): string[] {
  return [...listed];
}

/** Whether to defer a built-in tool that the client would send. */
export function defers(tool: string, description: string): boolean {
  if (!chosen.has(tool) && !listed.has(tool)) return false;
  // Once a tool is deferred, the client describes it again at a greater length, for ToolSearch.
  if (!lengths.has(tool)) lengths.set(tool, description.length);
  return true;
}

/** Reports each deferral once the client has listed it, which proves that the model got it. */
export async function report(send: (chars: Record<string, number>) => Promise<object | undefined>): Promise<void> {
  const news = [...lengths].filter(([tool]) => listed.has(tool) && !reported.has(tool));
  const id = sessionId;
  if (news.length === 0 || (await send(Object.fromEntries(news))) === undefined || id !== sessionId) return;
  for (const [tool] of news) reported.add(tool);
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
