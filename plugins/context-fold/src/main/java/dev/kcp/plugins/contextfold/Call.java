package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ToolCall;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What the rules need to know of a call that has ended. It holds no text, so that a long history stays small.
 *
 * @param target a hash of what the call was about: the file, the command line, or else all of the input
 * @param request a hash that two calls share if one repeats the other. Unlike the target, it tells the parts of a file apart
 * @param firstLine of a read; 0 if it is not known
 * @param lastLine of a read; 0 if it is not known
 * @param writesWholeFile whether it is an edit that gave all of the file's text
 * @param ran whether it is known to have run. A call that was refused, blocked or skipped also ends as a failure
 * @param refersBack whether its result shows only what has changed since the same call before it
 * @param chars the size of its result; 0 if no fold can replace it
 */
record Call(
        ToolCall.Kind kind,
        long target,
        long request,
        int firstLine,
        int lastLine,
        boolean writesWholeFile,
        boolean failed,
        boolean ran,
        boolean refersBack,
        int chars) {
    /** A stub of less would save next to nothing. */
    private static final int MIN_CHARS = 200;

    /** The echo of an edit says no more than that it worked. */
    private static final int MIN_EDIT_CHARS = 60;

    /** The line with which the output filter begins a repeat. In a read, the client may have numbered it. */
    private static final Pattern REFERENCE =
            Pattern.compile("^ *(\\d+[\\t→])?\\[kcp: [^\\]\\n]* last (run|Read) in this context", Pattern.MULTILINE);

    /** No more than an exit code stands before that line. */
    private static final int REFERENCE_WITHIN = 200;

    /** Of a failure, only an exit code proves that the call ran. */
    static Call of(ToolCall call, String text, boolean failed, boolean hasExitCode) {
        boolean isRead = call.kind() == ToolCall.Kind.READ && !failed;
        List<Line> ends = isRead ? Line.numberedEnds(text) : List.of();
        long target = hash(targetOf(call));
        return new Call(
                call.kind(),
                target,
                call.kind() == ToolCall.Kind.READ ? hash(inputOf(call)) : target,
                ends.isEmpty() ? 0 : ends.getFirst().number(),
                ends.isEmpty() ? 0 : ends.getLast().number(),
                call.kind() == ToolCall.Kind.EDIT && call.text("content").isPresent(),
                failed,
                !failed || hasExitCode,
                REFERENCE
                        .matcher(text)
                        .region(0, Math.min(text.length(), REFERENCE_WITHIN))
                        .find(),
                text.length());
    }

    Call pinned() {
        return new Call(kind, target, request, firstLine, lastLine, writesWholeFile, failed, ran, refersBack, 0);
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

    private static String targetOf(ToolCall call) {
        return switch (call.kind()) {
            case READ, EDIT -> "file " + call.subject();
            case SHELL -> "shell " + call.subject().strip();
            default -> inputOf(call);
        };
    }

    private static String inputOf(ToolCall call) {
        return call.tool() + new TreeMap<>(call.input());
    }

    private static long hash(String target) {
        // FNV-1a. With 64 bits, two targets of one context do not collide in practice.
        long hash = 0xcbf29ce484222325L;
        for (int at = 0; at < target.length(); at++) {
            hash = (hash ^ target.charAt(at)) * 0x100000001b3L;
        }
        return hash;
    }
}
