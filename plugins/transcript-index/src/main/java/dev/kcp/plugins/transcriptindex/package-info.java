/** The plugin's entry point. Transcripts go from a reader through {@code scan} to {@code store}, and come back by {@code recall}. */
package dev.kcp.plugins.transcriptindex;
