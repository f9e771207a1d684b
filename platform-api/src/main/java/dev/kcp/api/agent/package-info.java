/**
 * Support for a coding agent: its payloads, replies, permission rules and transcripts. Start at {@link dev.kcp.api.agent.Agent}.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
package dev.kcp.api.agent;
