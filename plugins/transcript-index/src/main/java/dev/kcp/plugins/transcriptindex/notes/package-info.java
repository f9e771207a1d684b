/** Notes that are kept for a project on purpose. */
package dev.kcp.plugins.transcriptindex.notes;
