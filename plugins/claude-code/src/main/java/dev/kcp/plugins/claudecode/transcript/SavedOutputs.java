package dev.kcp.plugins.claudecode.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The long results that the client saves to files beside a transcript, which then has only a preview of each. */
record SavedOutputs(Path transcript) {
    private static final int MAX_BYTES = 32 << 20;
    private static final String START = "<persisted-output>";
    private static final String END = "</persisted-output>";
    private static final Pattern NOTICE =
            Pattern.compile(START + "\\s[^\\n]{0,4096}[/\\\\]tool-results[/\\\\](\\w[\\w.-]{0,200})\\s");

    /**
     * The result, followed by its file if that is still there. Only the session's own folder is read, whatever the text names.
     *
     * @param afterHooks the start of the output as the hooks left it. The file is written before they run, so it is read only if
     *     it begins so: else it holds what one of them has redacted
     */
    String complete(String result, String afterHooks) {
        Matcher notice = NOTICE.matcher(result);
        if (afterHooks.isBlank() || !notice.lookingAt()) {
            return result;
        }
        Path folder = folder();
        Path file = folder.resolve(notice.group(1));
        try {
            String whole = Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                            && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                            && Files.size(file) <= MAX_BYTES
                    ? new String(Files.readAllBytes(file), UTF_8)
                    : "";
            // The client may have cut that start inside a character.
            return whole.stripLeading().startsWith(afterHooks.strip().replaceFirst("\\uFFFD$", "")) && !whole.isEmpty()
                    ? result.stripTrailing() + "\n" + whole
                    : result;
        } catch (IOException _) {
            return result;
        }
    }

    /** What the model was shown of a result that {@link #complete} returned. */
    static String shown(String result) {
        int end = result.startsWith(START) ? result.indexOf(END) : -1;
        return end < 0 ? result : result.substring(0, end + END.length());
    }

    private Path folder() {
        Path parent = transcript.getParent();
        return (parent != null && parent.endsWith("subagents") ? parent : TranscriptFiles.subagentFolder(transcript))
                .resolveSibling("tool-results");
    }
}
