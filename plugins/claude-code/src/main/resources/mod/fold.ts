// Asks kcp when to fold, starts the compaction, and answers it.
import type {
  AgentInfo,
  ApiMessage,
  SessionCompactInput,
  SessionCompactResult,
  SessionMessage,
  SessionUsage,
  SessionUsageArgs,
} from "claude-code";
import { awaitsOtherResults, Context, forFold, uncountedTokens } from "./contexts.ts";
import type { ContextState, FoldTrigger, Session } from "./protocol.ts";
import { ask, type Host } from "./relay.ts";
import { isOnlyText, type ToolResult } from "./results.ts";
import { bareResults, Stubs } from "./stubs.ts";
import { isLowered, lower, mayHaveTripped, restore, type ThresholdHost } from "./threshold.ts";

/** The client's calls that a fold needs. */
export interface FoldHost extends Host, ThresholdHost {
  session(): Session;
  usage(args?: SessionUsageArgs): Promise<SessionUsage>;
  agents(): Promise<AgentInfo[]>;
  /** Empty if they cannot be read. */
  messages(agentId: Agent): Promise<SessionMessage[]>;
  /** The main conversation as the API gets it; likewise. */
  sent(): Promise<ApiMessage[]>;
  isTerminal(): boolean;
  announce(line: string): void;
}

/** A subagent's id; undefined for the main conversation. */
type Agent = string | undefined;

/** `/kcp fold` runs `/compact` with these instructions, since a command may not compact by itself. */
export const FOLD_NOW = "(kcp fold)";

/** The shorter of the cache's lifetimes, and that of a subagent's. */
const CACHE_MILLIS = 5 * 60_000;

const NOTHING_FOLDED = { skip: "kcp folded nothing" };

const contexts = new Map<Agent, Context>();

/** The calls whose results hold more than text. The messages of a compaction do not show that. */
const withImages = new Set<string>();

/** Where the client compacts by itself, and how much of a window it then has left; read before each lowering. */
let limits = { threshold: Infinity, reserve: 0 };

/**
 * An organisation's guard keeps compactions from a user's mod, so each that the mod started would end in a summary. The
 * same guard withholds the classic events, so folding begins once one has come.
 */
let compactions: "unknown" | "heard" | "withheld" = "unknown";

export function afterClassicEvent(): void {
  if (compactions === "unknown") compactions = "heard";
}

export function canFold(): boolean {
  return compactions === "heard";
}

/** Takes a compaction's boundary. If the context is still armed, another mod has answered in kcp's place. */
export async function afterBoundary(host: FoldHost, agentId: Agent): Promise<void> {
  contexts.get(agentId)?.stubs?.noteBoundary();
  await afterCopy(host, agentId);
  if (!contextOf(agentId).isArmed) return;
  compactions = "withheld";
  begin(agentId);
  await restore(host);
}

/** Takes a new result. Unless a fold is due or the cache may have expired, kcp is asked in the background. */
export async function afterResult(host: FoldHost, agentId: Agent, id: string): Promise<void> {
  const context = contextOf(agentId);
  const isUrgent = context.isDue || Date.now() - context.activeAt > CACHE_MILLIS;
  await settle(host, agentId, context);
  context.activeAt = Date.now();
  context.noteResult(id);
  if (!canFold()) return;
  if (isUrgent && (await context.hasWaitedEnough(() => host.messages(agentId)))) {
    context.isDue = true;
    if (awaitsOtherResults(await host.messages(agentId), id)) return;
    context.isDue = false;
    if (await check(host, agentId, false)) await arm(host, agentId, context);
  } else {
    void check(host, agentId, false).then((isDue) => (context.isDue = isDue));
  }
}

/** The turn's first request waits for this. */
export async function afterPrompt(host: FoldHost, agentId: Agent): Promise<void> {
  const context = contextOf(agentId);
  if (context.isArmed && isLowered()) return;
  context.isArmed = false;
  context.activeAt = Date.now();
  if (!canFold() || agentId !== undefined || context.stubs !== undefined) return;
  if (!context.followsCompaction || (await context.hasWaitedEnough(() => host.messages(agentId)))) {
    context.isDue = false;
    if (await check(host, agentId, true)) await arm(host, agentId, context);
  } else {
    void check(host, agentId, true);
  }
}

export async function afterTurn(host: FoldHost, agentId: Agent): Promise<void> {
  const context = contextOf(agentId);
  context.noteTurn();
  if (agentId !== undefined) contexts.delete(agentId);
  await settle(host, agentId, context);
}

/** A session may begin with the threshold low: the mod was reloaded, or this client inherited the variable. */
export function reset(host: FoldHost): Promise<void> {
  contexts.clear();
  withImages.clear();
  return restore(host);
}

export function noteContent(result: ToolResult): void {
  if (!isOnlyText(result)) withImages.add(result.tool_use_id);
}

/** The stub for a result that a fold has kept. */
export function takeStub(agentId: Agent, result: ToolResult): string | undefined {
  return contexts.get(agentId)?.stubs?.take(result);
}

/** Takes a result that the client has appended once more. */
export async function afterCopy(host: FoldHost, agentId: Agent): Promise<void> {
  const context = contexts.get(agentId);
  if (context?.stubs?.isComplete()) await report(host, agentId, context);
}

/** The answer to a compaction; undefined leaves it to the client's summary. */
export async function compact(host: FoldHost, e: SessionCompactInput): Promise<SessionCompactResult | undefined> {
  const context = contextOf(e.agentId);
  const mayBeOurs = mayHaveCaused(e);
  if (e.trigger === "precompute") return mayBeOurs ? { skip: "kcp is folding" } : undefined;
  if (isLowered()) await restore(host);
  await report(host, e.agentId, context);

  const state = await stateOf(host, e.agentId, e.trigger !== "auto");
  const isOurs = isAskedFor(e) || (mayBeOurs && !isFull(state, e.messages));
  if (isOurs && !isAskedFor(e) && !context.isArmed) {
    context.activeAt = Date.now();
    return { skip: "kcp was folding another agent's context" };
  }

  // After a fold that freed nothing, the same fold would follow for ever.
  const wantsSummary = e.trigger === "plugin" || Boolean(e.instructions?.trim()) || context.hasFoldFailed;
  const trigger = isOurs ? "kcp" : e.trigger === "auto" ? "auto" : "manual";
  const folded = isOurs || !wantsSummary ? await fold(host, e, trigger, state) : undefined;
  if (folded === undefined && isAskedFor(e)) return { skip: "kcp has nothing to fold, or did not answer" };
  begin(e.agentId, folded?.stubs);
  return folded !== undefined ? { messages: folded.messages } : isOurs ? NOTHING_FOLDED : undefined;
}

/** The answer in place of one that threw or came too late. A compaction that kcp has started must not become a summary. */
export async function afterFault(host: FoldHost, e: SessionCompactInput): Promise<SessionCompactResult | undefined> {
  await restore(host);
  const isOurs = isAskedFor(e) || mayHaveCaused(e);
  begin(e.agentId);
  return isOurs ? NOTHING_FOLDED : undefined;
}

function isAskedFor(e: SessionCompactInput): boolean {
  return e.trigger === "manual" && e.instructions === FOLD_NOW;
}

function mayHaveCaused(e: SessionCompactInput): boolean {
  const context = contextOf(e.agentId);
  return (e.trigger === "auto" || e.trigger === "precompute") && (context.isArmed || mayHaveTripped(context.activeAt));
}

/** Whether the client would have compacted at its own threshold too. */
function isFull(state: ContextState | undefined, messages: readonly SessionMessage[]): boolean {
  return (
    state !== undefined &&
    state.context_tokens + uncountedTokens(messages) >=
      Math.min(limits.threshold, state.context_window - limits.reserve)
  );
}

async function fold(host: FoldHost, e: SessionCompactInput, trigger: FoldTrigger, state?: ContextState) {
  const session = { ...host.session(), agent_id: e.agentId };
  const bare = e.trigger === "manual" && host.isTerminal() ? bareResults(e.messages, await host.sent()) : undefined;
  const reply = await ask(host, "Fold", session, {
    ...state,
    trigger,
    messages: forFold(e.messages, (id) => !withImages.has(id) && (bare?.has(id) ?? true)),
    will_report: true,
  });
  if (reply === undefined) return undefined;
  const stubs = new Stubs(e.messages, reply.results, reply.notice);
  return { stubs, messages: bare === undefined ? e.messages : stubs.rebuild(e.messages) };
}

/** Tells kcp and the user of the stubs that the client has taken. */
async function report(host: FoldHost, agentId: Agent, context: Context): Promise<void> {
  const { stubs } = context;
  if (stubs === undefined) return;
  context.stubs = undefined;
  context.hasFoldFailed = stubs.isStored && stubs.taken.length === 0;
  const session = { ...host.session(), agent_id: agentId };
  const reply = await ask(host, "ModFolded", session, { tool_use_ids: stubs.taken });
  if (stubs.taken.length > 0) host.announce(reply?.notice || stubs.notice);
}

/** kcp hears of every request, also of those before which no fold may start, since it counts them. */
async function check(host: FoldHost, agentId: Agent, isBetweenTurns: boolean): Promise<boolean> {
  try {
    const state = await stateOf(host, agentId, isBetweenTurns);
    if (state === undefined || state.context_tokens === 0) return false;
    return (await ask(host, "FoldCheck", { ...host.session(), agent_id: agentId }, state)) !== undefined;
  } catch {
    return false;
  }
}

async function arm(host: FoldHost, agentId: Agent, context: Context): Promise<void> {
  const breakdown = (await host.usage({ breakdown: "summary" }).catch(() => undefined))?.context.breakdown;
  if (breakdown?.isAutoCompactEnabled !== true || breakdown.autoCompactThreshold === undefined) {
    begin(agentId);
    return;
  }
  if (!isLowered()) {
    limits = {
      threshold: breakdown.autoCompactThreshold,
      reserve: breakdown.rawMaxTokens - breakdown.autoCompactThreshold,
    };
  }
  context.isArmed = true;
  await lower(host);
}

/** Ends what the last request has left open. */
async function settle(host: FoldHost, agentId: Agent, context: Context): Promise<void> {
  if (context.isArmed) {
    context.isArmed = false;
    await restore(host);
  }
  await report(host, agentId, context);
}

/** Undefined for an agent that the client does not list, such as its own forks. */
async function stateOf(host: FoldHost, agentId: Agent, isBetweenTurns: boolean): Promise<ContextState | undefined> {
  try {
    if (agentId === undefined) {
      const { context, promptCache } = await host.usage();
      return {
        context_tokens: context.tokens ?? 0,
        context_window: context.window,
        cache_warm: promptCache?.isWarm,
        cache_ttl: promptCache?.ttl ?? "5m",
        between_turns: isBetweenTurns,
      };
    }
    const agent = (await host.agents()).find(({ id }) => id === agentId);
    // Its count is the last request and all its output so far, which that request already has.
    const output = (agent?.usage ?? []).reduce((sum, usage) => sum + usage.output_tokens, 0);
    return agent?.contextWindowSize === undefined
      ? undefined
      : {
          context_tokens: Math.max(0, agent.tokenCount - output),
          context_window: agent.contextWindowSize,
          cache_warm: Date.now() - (agent.lastRequest?.at ?? 0) < CACHE_MILLIS,
          cache_ttl: "5m",
          between_turns: false,
        };
  } catch {
    return undefined;
  }
}

/** Begins to count requests anew, after a compaction or an attempt at one. */
function begin(agentId: Agent, stubs?: Stubs): void {
  const context = new Context(true, stubs);
  context.activeAt = Date.now();
  contexts.set(agentId, context);
}

function contextOf(agentId: Agent): Context {
  const context = contexts.get(agentId) ?? new Context();
  contexts.set(agentId, context);
  return context;
}
