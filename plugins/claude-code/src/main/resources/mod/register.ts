// kcp's mod. It relays what only a module inside the client can see, and decides nothing: kcp's daemon does.
// On a Team or Enterprise plan, or with managed settings, no classic.* event reaches a user's mod, and no compaction.
import type { EngineInterface, Register } from "claude-code";
import * as defer from "./defer.ts";
import {
  afterBoundary,
  afterClassicEvent,
  afterCopy,
  afterFault,
  afterPrompt,
  afterResult,
  afterTurn,
  canFold,
  compact,
  FOLD_NOW,
  noteContent,
  reset,
  takeStub,
  type FoldHost,
} from "./fold.ts";
import type { Session, Verdict } from "./protocol.ts";
import { ask, type Host } from "./relay.ts";
import { isToolResult, textOf, withText, type ToolResult } from "./results.ts";

const NOT_WORKING = "kcp is not working, so output passes through. Run: kcp doctor";

const OWN_TOOL = /^mcp__(plugin_kcp_)?kcp__/;

/** A tool that has asked nothing for so long is polled at this interval. */
const IDLE_POLL_MILLIS = 300;

let session: Session = { session_id: "", cwd: "" };

/** Settles once kcp has heard that this turn has the mod. Until then, its settings hooks would answer a result. */
let greeting: Promise<void> = Promise.resolve();

/** The calls that await their results. A compaction appends the results that it keeps once more, and those are not here. */
const calls = new Map<string, { tool: string; input: unknown }>();

/** Whether kcp has yet to hear that the context is not as it believes: after a rewind, or a result that missed it. */
let isRewound = false;

let isTerminal = false;

const status = { line: "", faultLine: NOT_WORKING, isFaulty: false };

function foldHost($: EngineInterface): FoldHost {
  return {
    ...host($),
    session: () => session,
    usage: (args) => $.session.usage(args),
    agents: () => $.agent.list(),
    messages: (agentId) =>
      $.session.messages({ agentId }).then(
        (found) => (Array.isArray(found) ? found : []),
        () => [],
      ),
    sent: () => $.session.messages({ as: "api" }).catch(() => []),
    isTerminal: () => isTerminal,
    // The client puts the plugin's name before the line.
    announce: (line) => void $.ui.log(line.replace(/^kcp /, "")),
    percent: () => $.env.get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"),
    setPercent: async (value) => !("deny" in (await $.env.set("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", value))),
    saved: () => $.env.get("KCP_SAVED_AUTOCOMPACT_PCT"),
    save: (value) => $.env.set("KCP_SAVED_AUTOCOMPACT_PCT", value),
  };
}

/** The client runs the command once this one is over. A headless one must not exit before that. */
function foldSoon($: EngineInterface): void {
  const idle = new Promise<void>((wake) => $.clock.after(0, wake));
  const run = idle.then(() => $.command.run({ command: "compact", args: FOLD_NOW }));
  $.session.waitUntil(run.catch((cause) => $.ui.log(`could not fold: ${cause}`)));
}

function deferHost($: EngineInterface): defer.DeferHost {
  return {
    ...host($),
    session: () => identify($).then(() => session),
    tools: async () => (await $.tool.list()).filter((tool) => !tool.mcp && !tool.registeredBy).map(({ name }) => name),
    isNew: async () =>
      (await $.session.turns()) <= 1 && (await $.session.messages()).every(({ role }) => role !== "assistant"),
    describeAgain: () => $.ui.invalidate("tool.describe"),
  };
}

function launcher($: EngineInterface): string {
  return `${$.plugin.root}/bin/kcp`;
}

function host($: EngineInterface): Host {
  return {
    open: async () => (await $.process.open({ argv: [launcher($), "hook", "--persistent"] })).token,
    send: (token, text) => $.process.send({ token, text }),
    read: async (token) => {
      const piece = await $.process.read({ token });
      return "exit" in piece ? undefined : piece.stream === "stdout" && "text" in piece ? piece.text : "";
    },
    close: (token) => $.process.close({ token }),
    after: (millis, action) => void $.clock.after(millis, action),
  };
}

/** /clear and /resume change the session, and no event gives the new one. */
async function identify($: EngineInterface): Promise<void> {
  const [id, cwd, info] = await Promise.all([$.session.id(), $.session.cwd(), $.session.info()]);
  session = { session_id: id, cwd, transcript_path: info.transcriptPath };
}

function show($: EngineInterface, line: string, isFaulty: boolean): void {
  if (line === status.line && isFaulty === status.isFaulty) return;
  Object.assign(status, { line, isFaulty });
  $.ui.invalidate("ui.render");
}

/** Also tells kcp that this session has the mod. A daemon that is still starting is no fault until a result has missed it. */
async function refresh($: EngineInterface, mustAnswer: boolean): Promise<void> {
  const reply = await ask(host($), "ModStatus", session, {});
  if (reply !== undefined) {
    status.faultLine = reply.fault_line;
    show($, reply.line, false);
  } else if (mustAnswer) {
    show($, status.faultLine, true);
  }
}

async function tellOfRewind($: EngineInterface): Promise<void> {
  if (isRewound && (await ask(host($), "ModRewind", session, {})) !== undefined) isRewound = false;
}

async function relay($: EngineInterface, result: ToolResult, agentId: string | undefined) {
  const call = calls.get(result.tool_use_id);
  if (call === undefined) return undefined;
  calls.delete(result.tool_use_id);
  await tellOfRewind($);
  const reply = isRewound
    ? undefined
    : await ask(
        host($),
        "ModResult",
        { ...session, agent_id: agentId },
        {
          tool_use_id: result.tool_use_id,
          tool_name: call.tool,
          tool_input: call.input,
          text: textOf(result),
          is_error: result.is_error === true,
        },
      );
  isRewound ||= reply === undefined;
  if (reply === undefined) show($, status.faultLine, true);
  else if (reply.text !== undefined || status.isFaulty) void refresh($, false);
  return reply;
}

/** Answers the questions of kcp's tools for as long as one runs. */
async function giveVerdicts($: EngineInterface, isRunning: () => boolean): Promise<void> {
  let answers: Verdict[] = [];
  let lastAsked = Date.now();
  while (isRunning() || answers.length > 0) {
    const reply = await ask(host($), "ModVerdicts", session, { answers, wait: true });
    answers = await Promise.all(
      (reply?.questions ?? []).map(async ({ id, tool, input }) => ({
        id,
        ...(await $.tool.check({ tool, input }).catch(() => ({ decision: "unknown" }))),
      })),
    );
    if (answers.length > 0) lastAsked = Date.now();
    else if (reply === undefined || Date.now() - lastAsked > IDLE_POLL_MILLIS) {
      await new Promise<void>((wake) => $.clock.after(IDLE_POLL_MILLIS, wake));
    }
  }
  if (![...calls.values()].some((call) => OWN_TOOL.test(call.tool))) {
    await ask(host($), "ModVerdicts", session, { answers: [], wait: false, is_last: true });
  }
}

export const register: Register = (on) => {
  on("session.start", async ($, e, next) => {
    isTerminal = e.isInteractive;
    await identify($);
    void refresh($, false);
    await reset(foldHost($));
    await $.command.register({
      name: "kcp",
      description: "This session's savings; search your history; keep a note; fold old results; switch kcp off or on",
      argumentHint: "[search WORDS | remember TEXT | fold | keep | off | on]",
    });
    return next(e);
  });

  on("session.end", async ($, e, next) => {
    show($, "", false);
    await defer.report(host($));
    await reset(foldHost($));
    return next(e);
  });

  on("turn.start", async ($, e, next) => {
    if (e.agentId === undefined) {
      await identify($);
      greeting = tellOfRewind($).then(() => refresh($, false));
    }
    return next(e);
  });

  on("turn.complete", async ($, e, next) => {
    await afterTurn(foldHost($), e.agentId);
    // A call that was interrupted before it ran may have no result.
    if (e.isAborted) for (const [id, call] of calls) if (OWN_TOOL.test(call.tool)) calls.delete(id);
    void refresh($, true);
    await defer.afterRequest(deferHost($));
    return next(e);
  });

  on("prompt.submit", async ($, e, next) => {
    const note = await defer.beforePrompt(deferHost($));
    return next(note === undefined ? e : { ...e, context: [...(e.context ?? []), note] });
  });

  on("tool.describe", { provider: { plugin: "engine" } }, async ($, e, next) => {
    const described = await next(e);
    const isOurs =
      described.isDeferred === undefined && (await defer.defers(deferHost($), e.tool, described.description));
    return isOurs ? { ...described, isDeferred: true } : described;
  });

  // Managed settings keep this event from the mod too, and the names then stay as they are.
  on("prompt.attachment", { type: "deferred_tools_delta" }, (_, e, next) =>
    next({ ...e, text: defer.abbreviate(e.text) }),
  );

  // A hook on tool.call or tool.run would turn off the client's live output and backgrounding. One on a classic event of
  // a call would add a third to the time that kcp costs it.
  on("tool.check", { tool_use_id: /./ }, async ($, e, next) => {
    const { tool, tool_use_id: id, input } = e;
    if (id === undefined || calls.has(id)) return next(e);
    calls.set(id, { tool, input });
    await greeting;
    if (OWN_TOOL.test(tool)) {
      await ask(host($), "ModVerdicts", session, { answers: [], wait: false });
      void giveVerdicts($, () => calls.has(id));
    }
    return next(e);
  });

  on("session.append", { door: "tool-result" }, async ($, e, next) => {
    const content = [];
    const notes = [];
    let relayed: string | undefined;
    for (const block of e.message.content) {
      if (isToolResult(block)) noteContent(block);
      const reply = isToolResult(block) ? await relay($, block, e.agentId) : undefined;
      const text = isToolResult(block) ? (reply?.text ?? takeStub(e.agentId, block)) : undefined;
      content.push(isToolResult(block) && text !== undefined ? withText(block, text) : block);
      if (reply?.context !== undefined) notes.push({ type: "text", text: reply.context });
      if (isToolResult(block) && reply !== undefined) relayed = block.tool_use_id;
    }
    const isChanged = content.some((block, at) => block !== e.message.content[at]);
    const stored = await next(isChanged ? { ...e, message: { ...e.message, content } } : e);
    if (notes.length > 0) await $.session.append({ message: { type: "user", content: notes }, agentId: e.agentId });
    if (relayed !== undefined) void defer.afterRequest(deferHost($));
    await (relayed === undefined ? afterCopy(foldHost($), e.agentId) : afterResult(foldHost($), e.agentId, relayed));
    return stored;
  });

  // A request does not wait for turn.start, but it does for its rows.
  on("session.append", { door: "prompt" }, async ($, e, next) => {
    await identify($);
    await afterPrompt(foldHost($), e.agentId);
    return next(e);
  });

  on("classic.SessionStart", (_, e, next) => {
    afterClassicEvent();
    return next(e);
  });

  // A mod that is loaded later has missed the start.
  on("classic.UserPromptSubmit", (_, e, next) => {
    afterClassicEvent();
    return next(e);
  });

  on("session.append", { door: "compaction" }, async ($, e, next) => {
    const stored = await next(e);
    await afterBoundary(foldHost($), e.agentId);
    return stored;
  });

  on("session.compact", async ($, e, next) => {
    await identify($);
    return (await compact(foldHost($), e)) ?? next(e);
  }).catch(async ($, e, next) => (next.called ? undefined : await afterFault(foldHost($), e)) ?? next(e));

  on("session.load", async ($, e, next) => {
    await identify($);
    isRewound ||= e.id === session.session_id;
    await tellOfRewind($);
    return next(e);
  });

  on("command.run", { command: "kcp" }, async ($, e) => {
    await identify($);
    const reply = await ask(host($), "ModCommand", session, { args: e.args, can_fold: canFold() });
    void refresh($, reply === undefined);
    if (reply !== undefined && "fold" in reply) foldSoon($);
    if (reply === undefined || "text" in reply) return { text: reply?.text ?? NOT_WORKING, isTextDisplayOnly: true };
    const { stdout, stderr } = await $.process.run([launcher($), ...reply.run], { env: reply.env });
    return { text: (stdout + stderr).trim(), isTextDisplayOnly: true };
  });

  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    const beneath = await next(e);
    if (status.line === "" || e.props.hasSurvey) return beneath;
    const { Box, Text } = $.ui.resolve(e);
    const line = Text({ dimColor: !status.isFaulty, children: status.line });
    return Box({ flexDirection: "column", children: [beneath, line] });
  });
};
