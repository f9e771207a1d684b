package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ToolCall;
import java.util.List;
import java.util.TreeMap;

/**
 * What the rules need to know of a call that has ended. It holds no text, so that a long history stays small.
 *
 * @param target a hash of what the call was about: the file, the command line, or else all of the input
 * @param firstLine of a read; 0 if it is not known
 * @param lastLine of a read; 0 if it is not known
 * @param writesWholeFile whether it is an edit that gave all of the file's text
 * @param chars the size of its result; 0 if no fold can replace it
 */
record Call(
        ToolCall.Kind kind,
        long target,
        int firstLine,
        int lastLine,
        boolean writesWholeFile,
        boolean failed,
        int chars) {
    /** A stub of less would save next to nothing. */
    private static final int MIN_CHARS = 200;

    /** The echo of an edit says no more than that it worked. */
    private static final int MIN_EDIT_CHARS = 60;

    static Call of(ToolCall call, String text, boolean failed) {
        boolean isRead = call.kind() == ToolCall.Kind.READ && !failed;
        List<Line> ends = isRead ? Line.numberedEnds(text) : List.of();
        return new Call(
                call.kind(),
                targetOf(call),
                ends.isEmpty() ? 0 : ends.getFirst().number(),
                ends.isEmpty() ? 0 : ends.getLast().number(),
                call.kind() == ToolCall.Kind.EDIT && call.text("content").isPresent(),
                failed,
                text.length());
    }

    Call pinned() {
        return new Call(kind, target, firstLine, lastLine, writesWholeFile, failed, 0);
    }

    boolean isSmall() {
        return chars < (kind == ToolCall.Kind.EDIT && !failed ? MIN_EDIT_CHARS : MIN_CHARS);
    }

    boolean isAboutFile() {
        return kind == ToolCall.Kind.READ || kind == ToolCall.Kind.EDIT;
    }

    /** Whether this read shows all the lines that another did. */
    boolean covers(Call other) {
        return other.firstLine > 0 && firstLine > 0 && firstLine <= other.firstLine && lastLine >= other.lastLine;
    }

    private static long targetOf(ToolCall call) {
        String target = switch (call.kind()) {
            case READ, EDIT -> "file " + call.subject();
            case SHELL -> "shell " + call.subject().strip();
            default -> call.tool() + new TreeMap<>(call.input());
        };
        // FNV-1a. With 64 bits, two targets of one context do not collide in practice.
        long hash = 0xcbf29ce484222325L;
        for (int at = 0; at < target.length(); at++) {
            hash = (hash ^ target.charAt(at)) * 0x100000001b3L;
        }
        return hash;
    }
}
