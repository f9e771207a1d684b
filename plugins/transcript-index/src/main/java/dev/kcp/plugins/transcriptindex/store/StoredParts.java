package dev.kcp.plugins.transcriptindex.store;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Derives a conversation's title and commands from its stored text, and labels its parts, within one transaction. */
record StoredParts(
        PluginContext context,
        Database database,
        Database.Transaction transaction,
        ConversationId identity,
        int count) {
    /** As {@link #relabel(Predicate)}, by its turns. A subagent has none, and keeps what {@link RewoundSubagents} found. */
    void relabel(TurnTree turns) {
        relabel(isRewoundSubagent() ? _ -> true : turns.rewound());
    }

    boolean isRewoundSubagent() {
        return !identity.agentId().isEmpty()
                && part(1).stream().anyMatch(first -> RewoundBlocks.of(first).get(0));
    }

    /** Gives each block, whole, and whether it is marked as rewound. */
    void forEachBlock(BiConsumer<String, Boolean> action) {
        for (int number = 1; number <= count; number++) {
            for (Document part : part(number)) {
                BitSet rewound = RewoundBlocks.of(part);
                List<String> blocks = BlockType.blocks(part.text());
                for (int at = 0; at < blocks.size(); at++) {
                    action.accept(whole(part, at, blocks.get(at)), rewound.get(at));
                }
            }
        }
    }

    /** Works the title out anew, and puts again each part whose title or rewound blocks have changed. */
    void relabel(Predicate<Position> rewound) {
        Title title = Title.NONE;
        for (int number = 1; number <= count; number++) {
            for (Document part : part(number)) {
                List<String> blocks = BlockType.blocks(part.text());
                for (int at = 0; at < blocks.size(); at++) {
                    String block = blocks.get(at);
                    // A name outlasts the turn in which it was given, and a subagent is still called after its task.
                    if (BlockType.of(block) == BlockType.NOTE
                            || !identity.agentId().isEmpty()
                            || !rewound.test(new Position(number, at))) {
                        title = title.after(
                                BlockType.of(block) == BlockType.RESULT ? block : whole(part, at, block),
                                part.project());
                    }
                }
            }
        }
        title.save(transaction, identity.key());
        for (int number = 1; number <= count; number++) {
            for (Document part : part(number)) {
                label(part, number, title.text(), rewound);
            }
        }
    }

    /**
     * Notes the commands from a place on. Stored results do not name their calls and stand in the order in which they came,
     * so calls that ran side by side get no output, and a status only if all passed.
     */
    void backfillCommands(Position from) {
        var run = new CallRun(new CommandTable(transaction, identity, context.storage()::mask));
        for (int number = from.part(); number <= count; number++) {
            for (Document part : part(number)) {
                List<String> blocks = BlockType.blocks(part.text());
                for (int at = number == from.part() ? from.block() : 0; at < blocks.size(); at++) {
                    run.add(whole(part, at, blocks.get(at)), number, part);
                }
            }
        }
        run.end(false);
    }

    /** Calls that follow one another, and the results after them. */
    private static final class CallRun {
        private record Call(String block, int part, String folder, Instant time) {}

        private final CommandTable commands;
        private final List<Call> calls = new ArrayList<>();
        private final List<String> results = new ArrayList<>();

        CallRun(CommandTable commands) {
            this.commands = commands;
        }

        void add(String block, int number, Document part) {
            BlockType type = BlockType.of(block);
            if (type == BlockType.RESULT || type == BlockType.FAILURE) {
                results.add(block);
                return;
            }
            boolean isCall = type == BlockType.COMMAND || type == BlockType.CALL;
            if (!isCall || CallSpans.isOver(calls.size(), results.size())) {
                end(type != BlockType.PROMPT);
            }
            if (isCall) {
                calls.add(new Call(block, number, part.project(), part.time()));
            }
        }

        /** Takes whether the agent went on, so that every call had ended. A failure is never empty. */
        void end(boolean wentOn) {
            boolean allPassed = (wentOn || results.size() >= calls.size())
                    && results.stream().noneMatch(result -> BlockType.of(result) == BlockType.FAILURE);
            for (Call call : calls) {
                if (BlockType.of(call.block()) != BlockType.COMMAND) {
                    continue;
                }
                commands.begin(null, BlockType.textOf(call.block()), call.part(), call.folder(), call.time());
                if (calls.size() == 1 && results.size() == 1) {
                    commands.end(
                            null,
                            BlockType.textOf(results.getFirst()),
                            BlockType.of(results.getFirst()) == BlockType.FAILURE);
                } else if (allPassed) {
                    commands.end(null, "", false);
                }
            }
            calls.clear();
            results.clear();
        }
    }

    private void label(Document part, int number, String title, Predicate<Position> rewound) {
        var fields = new HashMap<>(part.fields());
        fields.put(
                RewoundBlocks.FIELD,
                IntStream.range(0, BlockType.blocks(part.text()).size())
                        .filter(block -> rewound.test(new Position(number, block)))
                        .mapToObj(Integer::toString)
                        .collect(joining(" ")));
        fields.remove(RewoundBlocks.FIELD, "");
        if (!title.equals(part.title()) || !fields.equals(part.fields())) {
            context.index()
                    .put(List.of(new Document(
                            part.id(),
                            part.collection(),
                            title,
                            part.text(),
                            part.time(),
                            part.project(),
                            fields,
                            part.group(),
                            part.facets())));
        }
    }

    private String whole(Document part, int index, String block) {
        return new Pointers(context.index(), database).resolve(part.id(), index, block);
    }

    /** The part, unless it is gone or is being forgotten. */
    private List<Document> part(int number) {
        return context.index().get(identity.partId(number)).stream()
                .filter(part -> context.storage().mayKeep(identity.sessionId(), part.project(), part.time()))
                .toList();
    }
}
