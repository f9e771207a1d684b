/**
 * Tells the agent how to call a command, and has the commands for authors of manifests.
 *
 * <p>{@code HintSelector} picks a hint, {@code HintFormatter} words it, and {@code HintTracker} keeps a context from getting it
 * twice. {@code UsageError} finds the word that a program refused. In the background, {@code ManifestLearner} turns help
 * text into manifests for unknown commands.
 */
package dev.kcp.plugins.syntaxhints;
