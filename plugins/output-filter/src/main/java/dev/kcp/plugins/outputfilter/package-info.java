/**
 * Shortens the output of tools.
 *
 * <p>{@code FilterStages} runs an output through the digests, the folds, the general filter or the choice of records, and
 * last the comparison with an earlier run. Off the hook's path, {@code CutReviewer} logs deviations from manifests, and tells
 * {@code Tuner} and {@code ReadBacks} which cuts the agent had to read back.
 */
package dev.kcp.plugins.outputfilter;
