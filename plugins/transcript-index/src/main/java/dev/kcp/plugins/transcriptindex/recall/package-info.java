/** The tools, routes and hook notes that answer from stored sessions. */
package dev.kcp.plugins.transcriptindex.recall;
