package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.api.search.Chunker;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Role;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import dev.kcp.plugins.transcriptindex.store.PartWriter;
import java.util.ArrayList;
import java.util.List;

/** Divides a part of a conversation: what was said into a few whole sentences each, and commands apart from other work. */
public final class ConversationChunker implements Chunker {
    /** What a prompt has beyond this was pasted into it. */
    private static final int MAX_PROMPT_CHARS = 8_000;

    /** What a command has beyond this is a file or a script. */
    private static final int MAX_COMMAND_CHARS = 1_000;

    @Override
    public String revision() {
        return "conversations 1";
    }

    @Override
    public List<Passage> divide(Document document) {
        if (!document.collection().equals(PartWriter.COLLECTION)
                || document.group().isEmpty()) {
            return List.of();
        }
        String text = document.text();
        var passages = new ArrayList<Passage>();
        int start = 0;
        for (StoredBlock block : StoredBlock.of(document)) {
            int end = start + block.stored().length();
            int next = Math.min(text.length(), end + BlockType.SEPARATOR.length());
            int rest = switch (block.type()) {
                case PROMPT -> addMessage(passages, text, start, lineEnd(text, start, end, MAX_PROMPT_CHARS), block);
                case ANSWER -> addMessage(passages, text, start, end, block);
                case COMMAND -> {
                    int cut = lineEnd(text, start, end, MAX_COMMAND_CHARS);
                    passages.add(new Passage(start, cut, -1, true, block.rewound() ? Role.REWOUND : Role.COMMAND));
                    yield cut;
                }
                default -> start;
            };
            if (rest < end) {
                addOutput(passages, new Passage(rest, next, -1, true, block.rewound() ? Role.REWOUND : Role.OUTPUT));
            }
            start = next;
        }
        return passages;
    }

    /** Leaves out the block's sign, and returns {@code end}. */
    private static int addMessage(List<Passage> passages, String text, int start, int end, StoredBlock block) {
        Role role = block.rewound() ? Role.REWOUND : block.type() == BlockType.PROMPT ? Role.PROMPT : Role.ANSWER;
        MessageSplitter.split(text, Math.min(end, start + 2), end)
                .forEach(span -> passages.add(new Passage(span.start(), span.end(), -1, false, role)));
        return end;
    }

    /** A call and its result stay together, until the runtime divides them by their length. */
    private static void addOutput(List<Passage> passages, Passage output) {
        Passage last = passages.isEmpty() ? null : passages.getLast();
        if (last != null && last.role() == output.role() && last.end() == output.start()) {
            passages.set(passages.size() - 1, new Passage(last.start(), output.end(), -1, true, output.role()));
        } else {
            passages.add(output);
        }
    }

    /** The block's end if that is within {@code maxChars}, and else that of the last line or word which is. */
    private static int lineEnd(String text, int start, int end, int maxChars) {
        return end - start <= maxChars ? end : MessageSplitter.boundary(text, start, start + maxChars);
    }
}
