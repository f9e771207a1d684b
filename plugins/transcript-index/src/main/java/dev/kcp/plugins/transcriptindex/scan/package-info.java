/** Finds the transcripts that have changed, and reads each on from its cursor. */
package dev.kcp.plugins.transcriptindex.scan;
