package dev.kcp.api;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.install.Installer;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.util.List;

/**
 * The entry point of a plugin, found by {@link java.util.ServiceLoader} or as a pf4j extension. Every method defaults to
 * "nothing".
 *
 * <p>kcp calls {@link #start} and then each method that contributes, one after another. Together they have five seconds.
 * {@link #tools} comes last, with five of its own, and stages may be running by then; jobs begin after it. If one
 * throws or the time passes, the plugin is left out and {@code kcp plugins list} says why.
 *
 * <p>The <em>declarations</em> are {@link #agents}, {@link #installers}, {@link #files}, {@link #collections} and {@link
 * #variables}. kcp needs them also of a plugin that is disabled or has failed, and where no daemon runs, so they must
 * work without {@link #start}.
 *
 * <p>One rule of <em>precedence</em> holds for stages, tools, routes, services and agents: plugins in the user's folder come
 * before the bundled ones, and within each folder they go by id. Where two use one name, the first has it.
 *
 * <p>Records of this API may gain components in a later minor version, and keep their old constructors. Use their
 * accessors, not record patterns. Only kcp implements the context and what that hands out, and they may gain methods.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Plugin {
    /** The version of this API. A jar names the one it needs in its manifest, as {@code Plugin-Requires}. */
    String API_VERSION = "1.1";

    /** Receives the context, which stays valid until {@link #stop} returns. Slow work belongs in a {@link Job}. */
    default void start(PluginContext context) throws Exception {}

    /** The keys of {@code config.yaml} that this plugin reads. A key that nobody declares is reported as a mistake. */
    default List<Setting<?>> settings() {
        return List.of();
    }

    /** The steps that this plugin adds to the hook pipeline. */
    default List<Stage<?>> stages() {
        return List.of();
    }

    /** The operations that this plugin offers to the model and on the command line. */
    default List<Tool<?>> tools() {
        return List.of();
    }

    /**
     * Where the help lists the commands of {@link #tools}, how it describes their groups, and their examples.
     *
     * @since 1.1
     */
    default List<CommandHelp> help() {
        return List.of();
    }

    /** The work that this plugin does in the background. */
    default List<Job> jobs() {
        return List.of();
    }

    /** The implementations of API types that this plugin offers to the runtime and to other plugins. */
    default List<Service<?>> services() {
        return List.of();
    }

    /**
     * The lines that this plugin adds to the MCP server's instructions, about its own tools. Every session pays for them.
     *
     * @since 1.1
     */
    default List<String> instructions() {
        return List.of();
    }

    /**
     * Declares the coding agents whose hooks this plugin answers.
     *
     * @since 1.1
     */
    default List<Agent> agents(AgentContext context) {
        return List.of();
    }

    /**
     * Declares this plugin's part in {@code kcp install} and {@code kcp uninstall}.
     *
     * @since 1.1
     */
    default List<Installer> installers() {
        return List.of();
    }

    /**
     * Declares the files that this plugin keeps in kcp's home.
     *
     * @since 1.1
     */
    default List<OwnedFile> files() {
        return List.of();
    }

    /**
     * Declares the collections that this plugin stores documents in.
     *
     * @since 1.1
     */
    default List<OwnedCollection> collections() {
        return List.of();
    }

    /**
     * Declares the names of the variables that this plugin needs in {@link PluginContext#environment}.
     *
     * @since 1.1
     */
    default List<String> variables() {
        return List.of();
    }

    /**
     * Called once, after the jobs have ended, when the jar is replaced, removed or disabled, or the daemon exits. It
     * is called too if {@link #start} or a method that contributes fails, so it must cope with a start that did not finish.
     * It has five seconds, and is not called if the daemon is killed.
     */
    default void stop() throws Exception {}
}
