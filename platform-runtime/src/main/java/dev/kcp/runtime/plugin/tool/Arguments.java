package dev.kcp.runtime.plugin.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Mappers;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record of arguments, which is filled from a JSON object. Making one checks that the record is well formed. */
public final class Arguments<A extends Record> {
    private final List<Parameter> parameters;
    private final Constructor<A> constructor;

    Arguments(Class<A> type) {
        RecordComponent[] components = type.getRecordComponents();
        parameters = Stream.of(components).map(Parameter::of).toList();
        try {
            constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every record has a canonical constructor", e);
        }
        constructor.setAccessible(true);
        // A bad default should stop the plugin's start, not the listing of everyone's tools.
        for (Parameter parameter : parameters) {
            if (!parameter.about().defaultValue().isEmpty()) {
                var _ = parameter.defaultValue(Path::of);
            }
        }
    }

    List<Parameter> parameters() {
        return parameters;
    }

    List<String> names() {
        return parameters.stream().map(Parameter::name).toList();
    }

    ObjectNode schema() {
        ObjectNode schema = Mappers.SHARED.createObjectNode().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        parameters.stream()
                .filter(parameter -> !parameter.about().unlisted())
                .forEach(parameter -> properties.set(parameter.name(), parameter.schema()));
        parameters.stream()
                .filter(Parameter::isRequired)
                .forEach(parameter -> schema.withArrayProperty("required").add(parameter.name()));
        return schema;
    }

    /** Throws {@link BadInputException} if the arguments are wrong, or the record refuses them. */
    A bind(JsonNode given, Function<String, Path> paths) {
        List<String> names = names();
        given.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !names.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException("unknown argument '" + Text.oneLine(name, 40) + "'; the arguments are: "
                            + String.join(", ", names));
                });
        var values = new ArrayList<@Nullable Object>();
        parameters.forEach(parameter -> values.add(parameter.bind(given.path(parameter.name()), paths)));
        try {
            return constructor.newInstance(values.toArray());
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        }
    }
}
