package dev.kcp.plugins.claudecode.install;

import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.util.regex.Pattern;

/**
 * A setting or variable of the client's that stands in kcp's way.
 *
 * @param place a file, a flag or "the environment"
 * @param change what lifts it, as a request in lower case
 */
record Switch(String name, String place, String change) {
    /** An organisation's places: on this machine, in a macOS profile, cached from its server, or given by a host program. */
    private static final Pattern MANAGED = Pattern.compile(
            "^--managed-settings$|/(managed-(settings|mcp)\\.json|managed-settings\\.d/[^/]+|remote-settings\\.json|[^/]+\\.plist)$");

    /** One that only has to go. */
    Switch(String name, String place) {
        this(name, place, "remove " + name + " there");
    }

    static boolean isManaged(ClientSettings.Source source) {
        return MANAGED.matcher(source.name()).find();
    }

    /** What the user can do about it. */
    String remedy() {
        return (MANAGED.matcher(place).find()
                        ? "Ask your administrator to " + change
                        : Character.toUpperCase(change.charAt(0)) + change.substring(1))
                + ".";
    }

    @Override
    public String toString() {
        return name + " in " + place;
    }
}
