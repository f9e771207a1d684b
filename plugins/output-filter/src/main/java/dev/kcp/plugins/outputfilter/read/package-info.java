/** Cuts large files and pages to their start and an excerpt, from which the next read can be exact. */
package dev.kcp.plugins.outputfilter.read;
