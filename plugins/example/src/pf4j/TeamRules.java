package team;

import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import java.util.List;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;

/** A plugin in pf4j's form. It is no part of the example's jar. */
public class TeamRules extends org.pf4j.Plugin {
    @Override
    public void start() {
        log.info("The team's rules start");
    }

    @Override
    public void stop() {
        log.info("The team's rules stop");
    }

    @Extension
    public static class DropDebug implements dev.kcp.api.Plugin, ExtensionPoint {
        @Override
        public List<Stage<?>> stages() {
            return List.of(new Stage<>("drop-debug", ToolOutput.class, 100, output -> {
                String rest = output.text().replaceAll("(?m)^DEBUG .*\\R", "");
                return rest.isBlank() || rest.equals(output.text()) ? Outcome.none() : Outcome.replace(rest);
            }).onlyForKinds(ToolCall.Kind.SHELL));
        }
    }
}
