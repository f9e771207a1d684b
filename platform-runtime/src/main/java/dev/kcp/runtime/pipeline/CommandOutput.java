package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.plugin.HostServices;
import dev.kcp.runtime.store.large.RawOutput;

/** Lets plugins send the output of a command that they ran through the stages. */
public record CommandOutput(Pipelines pipelines, OutputCutter cutter) implements HostServices.Shortener {
    @Override
    public String shorten(Session session, String command, String output, int exitCode) {
        return cutter.cutEarly(
                        pipelines.current(),
                        session,
                        ToolCall.shell(command),
                        RawOutput.of(output),
                        exitCode,
                        Deadline.NEVER)
                .map(OutputCutter.Cut::text)
                .orElse(output);
    }

    @Override
    public String preview(Session session, String command, String output, int exitCode) {
        return cutter.preview(pipelines.current(), session, ToolCall.shell(command), output, exitCode);
    }
}
