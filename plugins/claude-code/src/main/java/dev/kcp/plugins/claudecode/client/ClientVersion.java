package dev.kcp.plugins.claudecode.client;

import dev.kcp.api.tool.Caller;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** A version of Claude Code, and what it lets kcp do. */
public record ClientVersion(int major, int minor, int patch) {
    /** The first that runs hooks of the type {@code mcp_tool}. */
    public static final ClientVersion HOOKS = new ClientVersion(2, 1, 118);

    /** The first that takes a hook's replacement for the output of any tool. Earlier ones ignore it. */
    public static final ClientVersion REPLACEMENTS = new ClientVersion(2, 1, 121);

    /** The first that runs mods. */
    public static final ClientVersion MODS = new ClientVersion(2, 1, 287);

    /** How the user gets all that kcp can do. */
    public static final String UPDATE = "Update Claude Code to " + MODS + " or later, as with: claude update";

    /** What the user does without, where the mod does not run. */
    public static final String LOST_WITHOUT_MOD =
            "failures are not shortened, rewinds are not seen, and there is no /kcp";

    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,6})\\.(\\d{1,6})\\.(\\d{1,6})");

    /** The first version that a text names. */
    public static Optional<ClientVersion> in(String text) {
        return NUMBERS.matcher(text)
                .results()
                .findFirst()
                .map(found -> new ClientVersion(
                        Integer.parseInt(found.group(1)),
                        Integer.parseInt(found.group(2)),
                        Integer.parseInt(found.group(3))));
    }

    /** The version that the client gave to {@code kcp mcp}, if that is the caller. */
    public static Optional<ClientVersion> of(Caller caller) {
        return caller.variable("CLAUDE_PLUGIN_ROOT")
                .flatMap(_ -> caller.variable("KCP_CLIENT_VERSION"))
                .flatMap(ClientVersion::in);
    }

    public boolean isBefore(ClientVersion other) {
        return Arrays.compare(new int[] {major, minor, patch}, new int[] {other.major, other.minor, other.patch}) < 0;
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch;
    }
}
