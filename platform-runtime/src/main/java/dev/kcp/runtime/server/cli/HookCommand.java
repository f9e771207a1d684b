package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.pipeline.Trace;
import dev.kcp.runtime.pipeline.Tracer;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The help of {@code kcp hook}, and its trace. Without {@code --trace} the thin client runs the command by itself. */
@Command(
        description = {
            "Answers an agent's hooks.",
            "Reads JSON payloads on standard input, prints one line for each, and always exits with 0."
        })
public final class HookCommand implements Callable<Integer> {
    private static final int MAX_INPUT_BYTES = 16 << 20;

    private final OutputCutter cutter;
    private final Pipelines pipelines;
    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "EVENT",
            description = "Accepted and ignored; the payload names its event.")
    @Nullable
    String event;

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description = "The agent whose payloads these are (default: the first that knows them).")
    @Nullable
    String agent;

    @Option(
            names = "--persistent",
            description =
                    "For a child that stays open for a session; it comes first. It hardly waits for a daemon that is starting, and holds up no upgrade.")
    boolean persistent;

    @Option(
            names = "--trace",
            description = "Also say on standard error what each stage did. Nothing is stored or counted.")
    boolean trace;

    @Option(names = "--json", description = "With --trace: print each trace as one line of JSON, with the reply in it.")
    boolean json;

    public HookCommand(OutputCutter cutter, Pipelines pipelines, Console console) {
        this.cutter = cutter;
        this.pipelines = pipelines;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        int answered = 0;
        try (var tracer = new Tracer(pipelines.current(), cutter, console.caller());
                JsonParser parser = JsonFactory.builder()
                        .streamReadConstraints(JsonLimits.CONSTRAINTS
                                .rebuild()
                                .maxDocumentLength(MAX_INPUT_BYTES)
                                .build())
                        .build()
                        .createParser(console.in())) {
            MappingIterator<Object> payloads = Mappers.SHARED.readValues(parser, Object.class);
            for (; payloads.hasNextValue(); answered++) {
                answer(tracer, new JsonValue(payloads.nextValue()), answered + 1);
            }
            if (answered == 0) {
                console.note("there is no payload on standard input; try: kcp hook --trace < payload.json");
            }
        } catch (StreamConstraintsException _) {
            passThrough(answered + 1, "is too large; one trace reads 16 MB, 1,000 levels and two million tokens");
        } catch (JsonProcessingException e) {
            passThrough(
                    answered + 1,
                    "is not JSON"
                            + (e.getLocation() == null
                                    ? ""
                                    : " at line " + e.getLocation().getLineNr()) + ": " + e.getOriginalMessage());
        }
        return 0;
    }

    private void answer(Tracer tracer, JsonValue payload, int number) throws IOException {
        try {
            Trace done = Optional.of(payload)
                    .filter(JsonValue::isObject)
                    .flatMap(tracer::trace)
                    .orElseThrow(() -> new BadInputException(
                            "it must be a JSON object that names its event, as an agent's client sends it"));
            if (!json) {
                console.err().write(TraceText.of(done).getBytes(UTF_8));
                console.err().flush();
            }
            console.printVerbatim(Mappers.write(json ? done : done.reply()));
            console.out().flush();
        } catch (BadInputException e) {
            passThrough(number, "cannot be traced: " + e.getMessage());
        }
    }

    private void passThrough(int number, String fault) throws IOException {
        console.note(Text.oneLine("payload " + number + " " + fault, 300));
        console.print("{}");
    }
}
