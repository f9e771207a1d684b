package dev.kcp.architecture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The file {@code api.txt} of a module that plugins compile against. {@code make record-api} runs {@link #main}. */
record ApiRecord(Path module, Set<String> onlyKcpImplements) {
    /** These may gain abstract methods. Any other interface counts as one that plugins implement. */
    private static final Set<String> ONLY_KCP_IMPLEMENTS = Set.of(
            "dev.kcp.api.Json",
            "dev.kcp.api.PluginContext",
            "dev.kcp.api.agent.AgentContext",
            "dev.kcp.api.agent.Checkup",
            "dev.kcp.api.agent.Checkup.Probe",
            "dev.kcp.api.agent.Recordings.Player",
            "dev.kcp.api.config.Config",
            "dev.kcp.api.install.Installation",
            "dev.kcp.api.monitor.Monitor",
            "dev.kcp.api.project.Projects",
            "dev.kcp.api.search.Index",
            "dev.kcp.api.search.Search",
            "dev.kcp.api.store.Captures",
            "dev.kcp.api.store.Database",
            "dev.kcp.api.store.Database.Row",
            "dev.kcp.api.store.Database.Transaction",
            "dev.kcp.api.store.ForeignDatabase",
            "dev.kcp.api.store.Storage",
            "dev.kcp.api.tool.Permissions",
            "dev.kcp.api.search.Visibility");

    private static final String HEADER = """
            # What plugins can rely on, written by make record-api. make test fails if a line is lost, or if a type that
            # is open to plugins gains an abstract method.
            """;

    static List<ApiRecord> all(Path root) {
        return List.of(
                new ApiRecord(root.resolve("platform-api"), ONLY_KCP_IMPLEMENTS),
                new ApiRecord(root.resolve("plugins/testkit"), Set.of()));
    }

    /** Runs in the root of the repository, and takes {@code --force}. */
    public static void main(String[] arguments) throws Exception {
        int status = 0;
        for (ApiRecord record : all(Path.of(""))) {
            Optional<String> refusal = record.renew(List.of(arguments).contains("--force"));
            refusal.ifPresentOrElse(System.err::println, () -> System.out.println("Recorded " + record.file()));
            status = refusal.isPresent() ? 1 : status;
        }
        System.exit(status);
    }

    /** What is wrong, unless the classes are just as recorded. */
    Optional<String> check() throws Exception {
        Signature built = built();
        Signature recorded = recorded();
        return breaks(recorded, built)
                .or(() -> Optional.of(file() + " lacks something that is new; run make record-api")
                        .filter(_ -> !built.equals(recorded)));
    }

    /** Records the classes as they are, or says why not. */
    Optional<String> renew(boolean force) throws Exception {
        Signature built = built();
        Optional<String> refusal = force ? Optional.empty() : breaks(recorded(), built);
        if (refusal.isEmpty()) {
            Files.writeString(file(), HEADER + built.text());
        }
        return refusal;
    }

    Path file() {
        return module.resolve("api.txt");
    }

    private Optional<String> breaks(Signature recorded, Signature built) {
        List<String> breaks = recorded.breaksIn(built);
        return breaks.isEmpty()
                ? Optional.empty()
                : Optional.of("This is incompatible with " + file() + ":\n  " + String.join("\n  ", breaks)
                        + "\nKeep the old form beside the new, and give new methods a default."
                        + " Only a new major version of the API may be recorded with FORCE=1.");
    }

    private Signature built() throws Exception {
        return Signatures.of(Part.classesOf(module), onlyKcpImplements);
    }

    private Signature recorded() throws IOException {
        return Signature.parse(Files.exists(file()) ? Files.readString(file()) : "");
    }
}
