/** Counts what kcp saves and what it costs, in characters and in tokens, and reports both. */
package dev.kcp.runtime.pipeline.savings;
