package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that was said, a call with its result, or a result whose call is not known.
 *
 * @param result null if it is no call, or if its result was empty, never came or cannot be told from another's
 * @param failed whether it is a call that is known to have failed
 */
record Step(StoredBlock block, @Nullable StoredBlock result, boolean failed) {
    static List<Step> of(List<StoredBlock> blocks) {
        var steps = new ArrayList<Step>();
        int at = 0;
        while (at < blocks.size()) {
            List<StoredBlock> calls = blocks.subList(at, blocks.size()).stream()
                    .takeWhile(StoredBlock::isCall)
                    .toList();
            if (calls.isEmpty()) {
                steps.add(new Step(blocks.get(at++), null, false));
                continue;
            }
            List<StoredBlock> results = blocks.subList(at + calls.size(), blocks.size()).stream()
                    .takeWhile(StoredBlock::isResult)
                    .toList();
            at += calls.size() + results.size();
            steps.addAll(ofRun(calls, results));
        }
        return steps;
    }

    /**
     * Stored results do not name their calls, and stand in the order in which they came. So a result is paired only if one
     * call alone can have it. An empty result is not stored, and only a command has one.
     */
    private static List<Step> ofRun(List<StoredBlock> calls, List<StoredBlock> results) {
        List<StoredBlock> answered = calls.stream()
                .filter(call -> calls.size() == 1 || call.type() != BlockType.COMMAND)
                .toList();
        boolean isPaired = answered.size() == 1 && results.size() == 1;
        boolean nonePassed = results.stream().allMatch(result -> result.type() == BlockType.FAILURE);
        var steps = new ArrayList<Step>();
        for (StoredBlock call : calls) {
            boolean isAnswered = answered.contains(call);
            steps.add(new Step(
                    call,
                    isPaired && isAnswered ? results.getFirst() : null,
                    nonePassed && results.size() >= (isAnswered ? answered : calls).size()));
        }
        if (!isPaired) {
            results.forEach(result -> steps.add(new Step(result, null, false)));
        }
        return steps;
    }

    boolean has(StoredBlock other) {
        return block.id().equals(other.id()) || (result != null && result.id().equals(other.id()));
    }
}
