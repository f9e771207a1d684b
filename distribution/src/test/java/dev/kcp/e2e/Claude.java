package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sets up a session of the real Claude Code, off the network, against a model that plays {@link Steps}. Whatever the rules
 * do not allow is refused.
 */
public final class Claude {
    private static final Path DRIVER =
            Sandbox.APP.resolve("../../src/test/tools/drive-claude").normalize();

    /** The sandbox is gone when a test has failed, so the driver's reports, with their screens, are kept here. */
    private static final Path REPORTS = Sandbox.APP.resolveSibling("client-reports");

    private static final String MANAGED_RULES = "\"permissions\": {\"deny\": [\"Bash(uname:*)\"]}";

    private final Sandbox box;
    private final ObjectNode scenario = Payloads.JSON.createObjectNode().put("prompt", "Go.");
    private final List<String> driverOptions = new ArrayList<>();
    private String clientVariable = "CLAUDE_BIN";
    private String permissionMode = "manual";

    public Claude(Sandbox box) {
        this.box = box;
    }

    public Claude allow(String... rules) {
        Stream.of(rules).forEach(scenario.withArray("/settings/permissions/allow")::add);
        return this;
    }

    Claude deny(String... rules) {
        Stream.of(rules).forEach(scenario.withArray("/settings/permissions/deny")::add);
        return this;
    }

    /** Takes a key such as {@code sandbox.enabled}. */
    Claude setting(String key, Object value) {
        String path = "/settings/" + key.replace('.', '/');
        int last = path.lastIndexOf('/');
        scenario.withObject(path.substring(0, last)).set(path.substring(last + 1), Payloads.JSON.valueToTree(value));
        return this;
    }

    /** Adds a settings hook, as of another tool, that runs this line for the tools that match. */
    Claude hook(String event, String matcher, String command) {
        return setting(
                "hooks." + event,
                List.of(Map.of("matcher", matcher, "hooks", List.of(Map.of("type", "command", "command", command)))));
    }

    Claude args(String... words) {
        Stream.of(words).forEach(scenario.withArrayProperty("args")::add);
        return this;
    }

    Claude variable(String name, String value) {
        scenario.withObjectProperty("env").put(name, value);
        return this;
    }

    /** With managed settings, as on a Team or Enterprise plan, the client keeps some events from a user's mods. */
    Claude inAnOrganisation() {
        return args("--managed-settings", "{" + MANAGED_RULES + "}");
    }

    /** As an organisation switches mods off. */
    Claude withoutMods() {
        return args("--managed-settings", """
                {%s, "pluginConfigs": {"cc-plugin-sec-default@builtin": {"options": {"allowManagedModsOnly": true}}}}""".formatted(MANAGED_RULES));
    }

    Claude bypassingPermissions() {
        permissionMode = "bypassPermissions";
        // Without this, the client refuses the mode to root, as whom a container runs.
        return variable("IS_SANDBOX", "1");
    }

    /** Version 2.1.119, which has no mods and ignores a hook's replacement. */
    Claude older() {
        clientVariable = "OLDER_CLAUDE_BIN";
        permissionMode = "default";
        return this;
    }

    /** The interactive client. Its first turn is over once the screen matches. */
    Claude inATerminal(String until) {
        driverOptions.add("--terminal");
        scenario.put("until", until);
        return this;
    }

    Played play(ObjectNode... steps) throws Exception {
        return play(List.of(steps));
    }

    public Played play(List<ObjectNode> steps) throws Exception {
        ObjectNode whole = scenario.deepCopy();
        whole.putArray("steps").addAll(steps);
        whole.withArrayProperty("args").add("--permission-mode").add(permissionMode);
        Path file = Files.writeString(Files.createTempFile(box.root, "scenario", ".json"), whole.toString());
        Path requests = Files.createTempFile(box.root, "requests", ".jsonl");
        String client = System.getenv(clientVariable);
        assertThat(client).as("%s, which 'make test-e2e' sets", clientVariable).isNotBlank();

        // The driver refuses to use its own HOME as the client's.
        var command = new ArrayList<>(List.of("env", "CLAUDE_BIN=" + client, "HOME=" + box.root));
        command.addAll(List.of(DRIVER.toString(), file.toString(), "--requests", requests.toString()));
        command.addAll(List.of("--home", box.home.toString(), "--project", box.project.toString()));
        command.addAll(driverOptions);
        Result result = box.run(new byte[0], command);
        Files.writeString(Files.createDirectories(REPORTS).resolve(System.currentTimeMillis() + ".json"), result.out());

        var played = new Played(result.json(), Files.readAllLines(requests));
        assertThat(played.report().get("hook_events"))
                .allSatisfy(event -> assertThat(event.get("outcome").asText())
                        .as("%s", event)
                        .isEqualTo("success"));
        assertThat(played.report().path("stderr").asText()).doesNotContain("hook");
        return played;
    }
}
