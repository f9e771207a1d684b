package dev.kcp.testkit;

import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** The plugins' tools, by each of their names. */
final class Tools {
    private final Map<String, Tool<?>> named = new ConcurrentSkipListMap<>();

    void add(List<Tool<?>> tools) {
        for (Tool<?> tool : tools) {
            for (RecordComponent component : tool.arguments().getRecordComponents()) {
                if (!component.isAnnotationPresent(Arg.class)) {
                    throw new IllegalArgumentException("the argument " + component.getName() + " of "
                            + tool.arguments().getSimpleName() + " needs an @Arg");
                }
            }
            Stream.of(tool.mcpName(), tool.command(), tool.route().map(Route::path))
                    .flatMap(Optional::stream)
                    .forEach(name -> named.putIfAbsent(name, tool));
        }
    }

    Reply call(String name, Record arguments, Caller caller) {
        Tool<?> tool = named.get(name);
        if (tool == null) {
            throw new IllegalArgumentException("there is no tool '" + name + "', only " + named.keySet());
        }
        return call(tool, arguments, caller);
    }

    private static <A extends Record> Reply call(Tool<A> tool, Record arguments, Caller caller) {
        return Unchecked.call(() -> tool.handler().call(tool.arguments().cast(arguments), caller));
    }
}
