package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import dev.kcp.testkit.StageContract;
import java.util.List;
import java.util.Map;

class ContractTest extends StageContract {
    @Override
    protected FakeContext start() {
        return new FakeContext().start(new OutputFilterPlugin());
    }

    @Override
    protected List<HookEvent> samples(Events events) {
        ToolCall build = Events.bash("mvn verify");
        String log = lines(900, "[INFO] compiling unit %d") + "[ERROR] Basket.java:12 cannot find symbol\n";
        Map<String, Object> file = Map.of("file_path", "/project/a.py");
        ToolCall read = Events.call("Read", file);
        String source = lines(200, "price_%1$d = rate * %1$d");
        return List.of(
                events.start("startup"),
                events.output(build, log, 1),
                events.after(build, log, 1),
                events.output(Events.bash("pytest -v"), lines(300, "tests/test_a.py::test_%d PASSED"), 0),
                events.output(read, source, 0),
                events.after(read, source, 0),
                events.output(Events.call("Read", file), source, 0));
    }
}
