package dev.kcp.api.agent;

import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code kcp doctor} lends to an {@link Agent} that checks itself. Only kcp implements this.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface Checkup {
    /** Made-up output for the agent to send through the launcher, as its client would. */
    interface Probe {
        /** The command line to name with it. */
        String command();

        /** The output, which the stages should cut. */
        String output();

        /** Variables for the processes that send it, by which it leaves no trace in the figures or the logs. */
        Map<String, String> variables();

        /** An empty folder, which is deleted afterwards. */
        Path scratch();

        /**
         * Says whether the output was cut well and can be read back, and removes its original.
         *
         * @param way how it was sent, such as "through 'kcp mcp'"
         * @param shown what came back
         */
        Finding judge(String check, String way, String shown);
    }

    /** The install that is examined. */
    Installation installation();

    /** A probe to send; empty if kcp cuts nothing here anyway, which doctor then says itself. */
    Optional<Probe> probe();

    /** Whether kcp keeps anything of this session: it is not forgotten, nor of an excluded project. */
    boolean mayKeep(Session session);

    /**
     * By session id, how many tool results kcp has seen in the last {@code days} days. A session of which it saw only
     * other hooks has 0.
     *
     * @throws dev.kcp.api.store.StorageException if kcp's record cannot be read
     */
    Map<String, Long> resultsSeen(int days);

    /**
     * By session id, how many results kcp has cut in the last {@code days} days, by its own count.
     *
     * @throws dev.kcp.api.store.StorageException if kcp's record cannot be read
     */
    Map<String, Long> cutsCounted(int days);
}
