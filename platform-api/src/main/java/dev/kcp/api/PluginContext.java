package dev.kcp.api;

import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.Search;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.store.Captures;
import dev.kcp.api.store.Storage;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/**
 * What the runtime gives a plugin. Safe to use from any thread. Only the runtime and test doubles implement it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface PluginContext {
    /** kcp's own folder, {@code $KCP_HOME}, for reading. Write through {@link #storage}, which masks secrets. */
    Path home();

    /** The settings, as {@code config.yaml} has them now. */
    Config config();

    /**
     * The variables of the client that started the daemon: {@code HOME}, {@code PWD}, {@code PATH}, {@code TMPDIR}, {@code
     * TZ}, {@code USER}, {@code LOGNAME}, and those that running plugins {@linkplain Plugin#variables declare}. It is for
     * jobs and stages; a tool has its caller's.
     *
     * @since 1.1
     */
    Map<String, String> environment();

    /** The source of the time of day. */
    InstantSource clock();

    /** Writes to the daemon's log, with secrets masked. */
    System.Logger log();

    /** Private state, originals and files. */
    Storage storage();

    /** Large texts that are searched and read in parts. */
    Captures captures();

    /** Puts documents where {@link #search} finds them. */
    Index index();

    /** Searches all collections. */
    Search search();

    /** Tells which project a folder belongs to. */
    Projects projects();

    /** What the model would be shown of a command's output. If the stages cut it, the original is kept and named. */
    String shorten(Session session, String command, String output, int exitCode);

    /**
     * What {@link #shorten} would give, without storing or naming an original. It is for output that the plugin has
     * stored itself.
     */
    String preview(Session session, String command, String output, int exitCode);

    /** An estimate of what a text costs the model. It takes a millisecond or two for 10 KB, so keep it out of stages. */
    long tokens(String text);

    /**
     * The rules of all agents for this caller, as their settings have them now.
     *
     * @throws dev.kcp.api.tool.BadInputException if a settings file cannot be understood
     */
    Permissions permissions(Caller caller);

    /**
     * What of the stored text the caller may be given. Its methods throw {@link dev.kcp.api.tool.BadInputException} if
     * the rules are needed and cannot be understood.
     *
     * @since 1.1
     */
    Visibility visibility(Caller caller);

    /** Reads and writes this plugin's records as JSON. */
    Json json();

    /**
     * The providers of {@code type} among the running plugins, in the order of {@linkplain Plugin precedence}; perhaps
     * none. Ask at each use: plugins come and go.
     */
    <T> List<T> services(Class<T> type);

    /** Has this plugin's {@link Job} of that name run soon, once more if it is running now. Returns at once. */
    void wake(String job);

    /** What kcp has saved and cut, and how its plugins, stages and jobs are. */
    Monitor monitor();

    /**
     * The address at which a browser opens a {@link dev.kcp.api.service.Site}, with {@code #ticket=} and a ticket that
     * works once. This opens a port on loopback until the site has been idle, so call it only when the user asks. Other
     * users can read a command line, so keep the address off any.
     */
    URI visit(String site);
}
