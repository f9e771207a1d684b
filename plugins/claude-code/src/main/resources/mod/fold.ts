// Asks kcp when to fold, starts the compaction, and answers it.
//
// A message that a mod rebuilds loses the rows that follow it: a folder's CLAUDE.md, a hook's context, a prompt typed
// meanwhile. So a fold hands back every message whole. The client then appends each once more, and there a result gets its stub.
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
import type { ContextState, Session } from "./protocol.ts";
import { ask, type Host } from "./relay.ts";
import { isLowered, lower, mayHaveTripped, restore, type ThresholdHost } from "./threshold.ts";

/** The client's calls that a fold needs. */
export interface FoldHost extends Host, ThresholdHost {
  session(): Promise<Session>;
  usage(args?: SessionUsageArgs): Promise<SessionUsage>;
  agents(): Promise<AgentInfo[]>;
  /** Empty if they cannot be read. */
  messages(agentId: Agent): Promise<SessionMessage[]>;
  /** Likewise, as the API gets them. */
  sent(agentId: Agent): Promise<ApiMessage[]>;
  announce(line: string): void;
}

/** A subagent's id; undefined for the main conversation. */
type Agent = string | undefined;

/** `/kcp fold` runs `/compact` with these instructions, since a command may not compact by itself. */
export const FOLD_NOW = "(kcp fold)";

/** The shorter of the cache's lifetimes, and that of a subagent's. */
const CACHE_MILLIS = 5 * 60_000;

const contexts = new Map<Agent, Context>();

/** Where the client compacts by itself, and how much of a window it then has left; read before each lowering. */
let limits = { threshold: Infinity, reserve: 0 };

/** Takes a new result. Unless a fold is due or the cache may have expired, kcp is asked in the background. */
export async function afterResult(host: FoldHost, agentId: Agent, id: string): Promise<void> {
  const context = contextOf(agentId);
  const isUrgent = context.isDue || Date.now() - context.activeAt > CACHE_MILLIS;
  if (context.isArmed) await disarm(host, context);
  context.activeAt = Date.now();
  context.noteResult(id);
  if (!context.mayFold()) return;
  if (isUrgent) {
    context.isDue = true;
    if (awaitsOtherResults(await host.messages(agentId), id)) return;
    context.isDue = false;
    if (await check(host, agentId, context, false)) await arm(host, agentId, context);
  } else {
    void check(host, agentId, context, false).then((isDue) => (context.isDue = isDue));
  }
}

/** The turn's first request waits for this. */
export async function afterPrompt(host: FoldHost, agentId: Agent): Promise<void> {
  const context = contextOf(agentId);
  if (!context.isArmed) context.activeAt = Date.now();
  if (agentId !== undefined || context.isArmed || (context.followsCompaction && !context.mayFold())) return;
  context.isDue = false;
  if (await check(host, agentId, context, true)) await arm(host, agentId, context);
}

export async function afterTurn(host: FoldHost, agentId: Agent): Promise<void> {
  const context = contextOf(agentId);
  context.noteTurn();
  if (agentId !== undefined) contexts.delete(agentId);
  if (context.isArmed) await disarm(host, context);
}

/** A session may begin with the threshold low: the mod was reloaded, or this client inherited the variable. */
export function reset(host: FoldHost): Promise<void> {
  contexts.clear();
  return restore(host);
}

/** The stub for a result that a fold has kept. */
export function takeStub(agentId: Agent, id: string): string | undefined {
  const stubs = contexts.get(agentId)?.stubs;
  const stub = stubs?.get(id);
  stubs?.delete(id);
  return stub;
}

/** The answer to a compaction; undefined leaves it to the client's summary. It never throws. */
export async function compact(host: FoldHost, e: SessionCompactInput): Promise<SessionCompactResult | undefined> {
  const context = contextOf(e.agentId);
  const isAutomatic = e.trigger === "auto" || e.trigger === "precompute";
  const isAsked = e.trigger === "manual" && e.instructions === FOLD_NOW;
  const mayBeOurs = isAutomatic && (context.isArmed || mayHaveTripped(context.activeAt));
  if (e.trigger === "precompute") return mayBeOurs ? { skip: "kcp is folding" } : undefined;
  if (isLowered()) await restore(host);

  const state = await stateOf(host, e.agentId, e.trigger !== "auto");
  const isFull =
    state !== undefined &&
    state.context_tokens + uncountedTokens(e.messages) >=
      Math.min(limits.threshold, state.context_window - limits.reserve);
  const isOurs = isAsked || (mayBeOurs && !isFull);
  if (isOurs && !isAsked && !context.isArmed) {
    context.activeAt = Date.now();
    return { skip: "kcp was folding another agent's context" };
  }

  // Stubs that never found their results have freed nothing, and the same fold would follow for ever.
  const wantsSummary =
    e.trigger === "plugin" || Boolean(e.instructions?.trim()) || (isAutomatic && context.stubs.size > 0);
  const reply =
    isOurs || !wantsSummary
      ? await fold(host, e, isOurs ? "kcp" : isAutomatic ? "auto" : "manual", state).catch(() => undefined)
      : undefined;
  if (reply === undefined && isAsked) return { skip: "kcp has nothing to fold" };
  contexts.set(e.agentId, new Context(true, reply?.results));
  if (reply === undefined) return isOurs ? { skip: "kcp folded nothing" } : undefined;
  host.announce(reply.notice);
  return { messages: e.messages };
}

async function fold(host: FoldHost, e: SessionCompactInput, trigger: "kcp" | "manual" | "auto", state?: ContextState) {
  const [session, sent] = await Promise.all([host.session(), host.sent(e.agentId)]);
  const request = { ...state, trigger, messages: forFold(e.messages, sent) };
  return ask(host, "Fold", { ...session, agent_id: e.agentId }, request);
}

async function check(host: FoldHost, agentId: Agent, context: Context, isBetweenTurns: boolean): Promise<boolean> {
  try {
    const mustWait = context.followsCompaction || !isBetweenTurns;
    if (mustWait && !(await context.canFold(() => host.messages(agentId)))) return false;
    const [session, state] = await Promise.all([host.session(), stateOf(host, agentId, isBetweenTurns)]);
    if (state === undefined || state.context_tokens === 0) return false;
    return (await ask(host, "FoldCheck", { ...session, agent_id: agentId }, state)) !== undefined;
  } catch {
    return false;
  }
}

async function arm(host: FoldHost, agentId: Agent, context: Context): Promise<void> {
  const breakdown = (await host.usage({ breakdown: "summary" }).catch(() => undefined))?.context.breakdown;
  if (breakdown?.isAutoCompactEnabled !== true || breakdown.autoCompactThreshold === undefined) {
    contexts.set(agentId, new Context(true));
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

function disarm(host: FoldHost, context: Context): Promise<void> {
  context.isArmed = false;
  return restore(host);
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

function contextOf(agentId: Agent): Context {
  const context = contexts.get(agentId) ?? new Context();
  contexts.set(agentId, context);
  return context;
}
