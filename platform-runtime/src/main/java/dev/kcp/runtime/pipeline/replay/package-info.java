/** Plays past sessions through the stages, without storing anything, to estimate what kcp would have saved. */
package dev.kcp.runtime.pipeline.replay;
