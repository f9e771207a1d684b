package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.text.Text;
import java.util.Optional;

/** Something that a session did between a failure and the pass. Its text is a stored format. */
public record RepairStep(String text) {
    private static final String RAN = "ran `";
    private static final String EDITED = "edited ";
    private static final int SHOWN_CHARS = 100;

    /** It has more of the command than is shown, since the rest may name a file that the reader is denied. */
    static String ran(String command) {
        return RAN + command + "`";
    }

    static String edited(String file) {
        return EDITED + file;
    }

    public Optional<String> command() {
        return text.startsWith(RAN)
                ? Optional.of(text.substring(RAN.length()).replaceFirst("`$", ""))
                : Optional.empty();
    }

    public Optional<String> file() {
        return text.startsWith(EDITED) ? Optional.of(text.substring(EDITED.length())) : Optional.empty();
    }

    public String shown() {
        return command().map(command -> ran(Text.oneLine(command, SHOWN_CHARS))).orElse(text);
    }
}
