package dev.kcp.api.agent;

import dev.kcp.api.config.Config;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import java.nio.file.Path;

/**
 * What kcp lends to an {@link Agent}. It works whether or not the plugin has started. Only kcp and test doubles implement it.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface AgentContext {
    /** kcp's own folder, {@code $KCP_HOME}. */
    Path home();

    /** The launcher to name in a script: the installed one, whose path survives an upgrade, if there is one. */
    Path launcher();

    /** The settings, as {@code config.yaml} has them now. */
    Config config();

    /** Tells which project a folder belongs to. */
    Projects projects();

    /** Reads JSON with kcp's own parser, which is loaded already. */
    JsonValue.Parser json();

    /** Keeps a line for {@code kcp doctor} about something that went wrong and was hidden from the model. */
    void fault(String what);
}
