package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import dev.kcp.plugins.transcriptindex.store.RewoundBlocks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A block of a conversation, and where it stands.
 *
 * @param index its number in the part, from 0
 * @param line where it begins in the part's text, from 1
 * @param stored its text with the sign and the indentation
 */
record StoredBlock(Document part, int index, int line, BlockType type, String stored, boolean rewound) {
    static List<StoredBlock> of(Document part) {
        BitSet rewound = RewoundBlocks.of(part);
        var blocks = new ArrayList<StoredBlock>();
        int line = 1;
        for (String block : BlockType.blocks(part.text())) {
            blocks.add(
                    new StoredBlock(part, blocks.size(), line, BlockType.of(block), block, rewound.get(blocks.size())));
            line = blocks.getLast().lastLine() + 2;
        }
        return blocks;
    }

    /** What {@code kcp show} takes to open the exchange at this block. */
    String id() {
        return part.id() + "@" + line;
    }

    int lastLine() {
        return line + Text.newlines(stored, 0, stored.length());
    }

    String text() {
        return BlockType.textOf(stored);
    }

    boolean isCall() {
        return type == BlockType.COMMAND || type == BlockType.CALL;
    }

    boolean isResult() {
        return type == BlockType.RESULT || type == BlockType.FAILURE;
    }
}
