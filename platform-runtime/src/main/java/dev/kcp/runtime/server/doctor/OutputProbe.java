package dev.kcp.runtime.server.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.install.Finding;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.pipeline.Footer;
import dev.kcp.runtime.store.original.Originals;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A made-up log with one error in it, and the judgement of what came back.
 *
 * @param asShipped whether the user has changed neither the config nor the plugins, so that it has to be cut
 */
record OutputProbe(Originals originals, Path scratch, boolean asShipped) implements Checkup.Probe {
    private static final String ERROR = "error: the probe's one error";
    private static final String OUTPUT = IntStream.rangeClosed(1, 900)
            .mapToObj(n -> n == 850 ? ERROR : "probe step " + n + " is done")
            .collect(joining("\n", "", "\n"));
    private static final String FIX =
            "Mend the faults above, or see logs/faults.log in kcp's folder; then run: kcp daemon stop";

    @Override
    public String command() {
        return "./kcp-doctor-probe";
    }

    @Override
    public String output() {
        return OUTPUT;
    }

    @Override
    public Map<String, String> variables() {
        return Map.of(Invocation.PROBE, "1");
    }

    @Override
    public Finding judge(String check, String way, String shown) {
        String sent = "900 lines " + way;
        Optional<String> id = Footer.idIn(shown);
        if (id.isEmpty()) {
            return asShipped
                    ? Finding.fault(check, sent + " came back whole", FIX)
                    : Finding.warning(
                            check,
                            sent + " came back whole",
                            "Nothing, if your config or plugins mean that. Otherwise: " + FIX);
        }
        boolean intact =
                originals.read(id.get()).map(bytes -> new String(bytes, UTF_8)).equals(Optional.of(OUTPUT));
        originals.remove(id.get());
        return intact && shown.contains(ERROR)
                ? Finding.ok(
                        check,
                        sent + " came back as " + shown.lines().count()
                                + ", with their error, and were read back whole")
                : Finding.fault(
                        check,
                        sent + " lost " + (intact ? "their error" : "their original"),
                        "See 'kcp pipeline' for the stages of ToolOutput.");
    }
}
