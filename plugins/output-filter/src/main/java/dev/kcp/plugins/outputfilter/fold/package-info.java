/** Replaces lines that are known to be noise with a count: passing tests, progress, and repeated findings. */
package dev.kcp.plugins.outputfilter.fold;
