package dev.kcp.runtime.server.cli;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Says how to get a command whose plugin does not run. A jar names its commands in its manifest, so none is loaded for this. */
record AbsentCommands(App app, List<Plugins.Jar> jars) {
    Optional<String> advice(String word) {
        String needs = "'kcp " + word + "' needs ";
        return jars.stream()
                .filter(jar -> jar.state() != Plugins.State.REPLACED && offers(jar.path(), word))
                .findFirst()
                .map(jar -> needs + "the plugin " + jar.id()
                        + (jar.state() == Plugins.State.DISABLED
                                ? ", which is disabled; " + jar.reason()
                                : ", which does not run; to see why: kcp plugins info " + jar.id()))
                .or(() -> extras().stream()
                        .filter(jar -> offers(jar, word))
                        .findFirst()
                        .map(jar -> needs + "a plugin that is not installed; run: kcp plugins install "
                                + Text.shellWord(jar.toString())));
    }

    private List<Path> extras() {
        try (Stream<Path> files = Files.list(app.root().resolve("extras"))) {
            return files.sorted().toList();
        } catch (IOException _) {
            return List.of();
        }
    }

    private static boolean offers(Path file, String word) {
        try (var jar = new JarFile(file.toFile())) {
            return Optional.ofNullable(jar.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue("Plugin-Commands"))
                    .filter(words -> List.of(words.split("[,\\s]+", -1)).contains(word))
                    .isPresent();
        } catch (IOException _) {
            return false;
        }
    }
}
