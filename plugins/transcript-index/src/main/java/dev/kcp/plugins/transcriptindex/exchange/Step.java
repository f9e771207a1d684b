package dev.kcp.plugins.transcriptindex.exchange;

import static java.util.stream.Collectors.toCollection;

import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Something that was said, or a call with its result.
 *
 * @param result null if it is no call, or if its result was empty or never came
 */
record Step(StoredBlock block, @Nullable StoredBlock result) {
    /** A stored result does not name its call, so the results after a run of calls are given to them in turn. */
    static List<Step> of(List<StoredBlock> blocks) {
        var steps = new ArrayList<Step>();
        int at = 0;
        while (at < blocks.size()) {
            List<StoredBlock> calls = blocks.subList(at, blocks.size()).stream()
                    .takeWhile(StoredBlock::isCall)
                    .toList();
            if (calls.isEmpty()) {
                steps.add(new Step(blocks.get(at++), null));
                continue;
            }
            Queue<StoredBlock> results = blocks.subList(at + calls.size(), blocks.size()).stream()
                    .takeWhile(StoredBlock::isResult)
                    .limit(calls.size())
                    .collect(toCollection(ArrayDeque::new));
            at += calls.size() + results.size();
            // An empty result is not stored. Only a command has one, and the next call then seems to run beside it.
            int silent = calls.size() - results.size();
            for (StoredBlock call : calls) {
                steps.add(new Step(call, call.type() == BlockType.COMMAND && silent-- > 0 ? null : results.poll()));
            }
        }
        return steps;
    }

    boolean failed() {
        return result != null && result.type() == BlockType.FAILURE;
    }

    boolean has(StoredBlock other) {
        return block.id().equals(other.id()) || (result != null && result.id().equals(other.id()));
    }
}
