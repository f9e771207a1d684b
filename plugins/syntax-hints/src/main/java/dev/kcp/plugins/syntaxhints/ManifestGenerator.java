package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.store.Storage;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.ManifestWriter;
import dev.kcp.manifests.Match;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes generated manifests into the user's folder, and never over a file that somebody wrote or edited. */
record ManifestGenerator(PluginContext context, ManifestLibrary manifests) {
    private static final Pattern KEY = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.+-]{0,99}");

    static boolean isKey(String key) {
        return KEY.matcher(key).matches();
    }

    /**
     * The manifest that a text gives, if it is help.
     *
     * @param from {@code help} or {@code manual}
     */
    Optional<Manifest> read(Command command, String text, String from, Session session) {
        // A script, or what a runner starts, is another program in another project.
        boolean local = command.runner() != null
                || (command.written().contains("/") && !command.written().matches("/(?:usr|bin|sbin|opt)/.*"));
        var origin = new Manifest.Generated(
                from,
                context.clock().instant().toString(),
                session.id(),
                local ? projectOf(session).toString() : "");
        // These are written as they are, or the manifest would not be found again.
        if (Stream.of(command.program(), command.subcommand().orElse(""), origin.session(), origin.folder())
                .anyMatch(name -> !context.storage().mask(name).equals(name))) {
            return Optional.empty();
        }
        return HelpText.read(command.program(), context.storage().mask(text))
                .filter(reading -> describes(reading.syntax().usage(), command))
                .map(reading -> new Manifest(
                        command.program(),
                        // A program without subcommands prints its one help text, whatever word came before --help.
                        command.subcommand()
                                .filter(word -> reading.syntax().usage().matches(".*[ -]" + word + "(?: .*)?"))
                                .orElse(""),
                        reading.description(),
                        "all",
                        "",
                        reading.syntax(),
                        null,
                        origin));
    }

    /** After further words, the help may be that of a program which this one starts, or of a subcommand's subcommand. */
    private static boolean describes(String usage, Command command) {
        List<String> operands = command.arguments().stream()
                .filter(word -> !word.startsWith("-"))
                .toList();
        return operands.isEmpty()
                || (usage.toLowerCase(Locale.ROOT).contains(command.program().toLowerCase(Locale.ROOT))
                        && (operands.size() == 1
                                || !(usage + " ").contains(" " + operands.get(0) + " " + operands.get(1) + " ")));
    }

    /** The checkout that the session is in, or else its folder. */
    Path projectOf(Session session) {
        return Stream.iterate(session.folder(), Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .orElse(session.folder());
    }

    Path fileOf(Manifest manifest) {
        return manifests.userFolder().resolve(keyOf(manifest) + ".yaml");
    }

    static String keyOf(Manifest manifest) {
        return manifest.name().replace(' ', '-').toLowerCase(Locale.ROOT);
    }

    /** Returns false if the name is taken by a file that is not kcp's to replace. */
    boolean write(Manifest manifest) throws IOException {
        Path file = fileOf(manifest);
        synchronized (manifests) {
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !ManifestWriter.isUntouched(file)) {
                return false;
            }
            ManifestWriter.write(file, manifest);
            return true;
        }
    }

    /** Deletes the unedited files that came from a forgotten session or project, or hold forgotten text. */
    void forget() throws IOException {
        Storage storage = context.storage();
        for (Match match : manifests.from(Match.Origin.USER, context.home()).toList()) {
            Manifest.Generated origin = match.manifest().generated();
            Path file = Path.of(match.file());
            if (origin != null
                    && ManifestWriter.isUntouched(file)
                    && (!storage.mayKeep(origin.session(), origin.folder(), Instant.parse(origin.at()))
                            || storage.mask(Files.readString(file)).contains(Storage.FORGOTTEN))) {
                Files.delete(file);
            }
        }
    }
}
