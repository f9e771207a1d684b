package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.text.Text;
import dev.kcp.manifests.Reach;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files that one shell line is seen to read and to write. Where its text leaves a doubt, a file is counted. */
final class ShellFiles {

    private static final String FOUND = "{}";
    private static final Pattern DEVICE = Pattern.compile("/dev/(null|zero|u?random|tty|std(in|out|err)|fd/\\d+)");
    private static final Pattern SHORT_OPTION = Pattern.compile("^-[a-zA-Z]");

    private final Reach reach;
    private final Expander expander;
    private final List<Program> programs;

    ShellFiles(Reach reach, Expander expander) {
        this.reach = reach;
        this.expander = expander;
        programs = reach.programs().stream().map(Program::of).toList();
    }

    /** The existing files and folders that the line names for reading. */
    List<Path> named() throws UncheckableException {
        var words = new LinkedHashSet<>(reach.inputs());
        reach.assignments().forEach(assignment -> words.add(assignment.split("=", 2)[1]));
        // What one program prints as text, another may open.
        boolean passesNames = readsUnknown().isPresent();
        for (Program program : programs) {
            for (String word : passesNames && !program.name().equals("find") ? program.arguments() : program.files()) {
                words.addAll(readings(word));
            }
            words.addAll(program.literals());
        }
        return existing(words);
    }

    /** The files that it reads without naming them: below a folder that it copies or packs, and among the results of {@code find}. */
    List<Path> readBelow() throws UncheckableException {
        var files = new ArrayList<Path>();
        for (Program program : programs) {
            if (program.readsTrees()) {
                List<String> sources = new ArrayList<>(program.operands());
                program.destination().ifPresent(sources::remove);
                boolean searchesHere = program.name().equals("git")
                        ? existing(sources).isEmpty()
                        : sources.isEmpty() && program.name().matches("[ef]?grep|rg");
                files.addAll(below(existing(searchesHere ? List.of(".") : sources)));
            }
        }
        if (readsUnknown().isPresent()
                || programs.stream()
                        .anyMatch(program -> !program.name().equals("find")
                                && program.files().contains(FOUND))) {
            files.addAll(found());
        }
        if (programs.stream()
                .anyMatch(program ->
                        !program.hidesNoText() && program.files().stream().anyMatch(this::isSupplied))) {
            files.addAll(listed());
        }
        return files;
    }

    private boolean isSupplied(String word) {
        return word.equals(FOUND) || expander.isUnknown(word);
    }

    /** All that each program of the line that lists files may name: what is below its operands, or else below the folder. */
    private List<Path> listed() throws UncheckableException {
        var listed = new ArrayList<Path>();
        for (Program program : programs) {
            if (program.listsFiles()) {
                List<Path> roots = existing(program.operands());
                listed.addAll(below(roots.isEmpty() ? existing(List.of(".")) : roots));
            }
        }
        return listed;
    }

    /** Why the line may read a file that its text does not show, if it may. */
    Optional<String> readsUnseen() {
        return programs.stream()
                .filter(program -> !program.inlineCode().isEmpty())
                .findFirst()
                .map(program -> "it gives " + Text.oneLine(program.name(), 40) + " code that may open any file")
                .or(this::readsUnknown);
    }

    /** The files that it may change, make or delete. */
    List<Path> written() throws UncheckableException {
        var files = new ArrayList<Path>();
        for (String word : reach.outputs()) {
            files.addAll(targets(word));
        }
        for (Program program : programs) {
            Optional<String> destination = program.destination();
            boolean writesTrees = program.writesTrees();
            for (String word : program.written()) {
                List<Path> targets = targets(word);
                files.addAll(targets);
                if (writesTrees && !destination.equals(Optional.of(word))) {
                    files.addAll(below(targets));
                }
            }
            if (destination.isPresent()) {
                files.addAll(copies(program, destination.get()));
            }
            if (program.name().equals("find") && program.hasOption("-delete")) {
                files.addAll(found());
            }
            for (String literal : program.literals()) {
                files.addAll(expander.paths(literal));
            }
        }
        return files.stream()
                .filter(file -> !DEVICE.matcher(file.toString()).matches())
                .distinct()
                .toList();
    }

    private Optional<String> readsUnknown() {
        return Stream.concat(reach.inputs().stream(), programs.stream().flatMap(program -> program.files().stream()))
                .filter(expander::isUnknown)
                .findFirst()
                .map(word -> "it reads " + describe(word));
    }

    /** A target that is not known can be checked only if {@code find} alone supplies it. */
    private List<Path> targets(String word) throws UncheckableException {
        if (!word.equals(FOUND) && !expander.isUnknown(word)) {
            return expander.paths(word);
        }
        boolean onlyFindSupplies =
                programs.stream().anyMatch(program -> program.name().equals("find"))
                        && (word.equals(FOUND) || word.equals(Reach.FROM_INPUT) || word.startsWith("$(find "))
                        && programs.stream()
                                .allMatch(program -> program.name().matches("find|xargs|cd|sort|head|tail")
                                        || !program.written().isEmpty()
                                        || (word.equals(FOUND)
                                                && reach.programs().stream()
                                                        .noneMatch(words -> words.contains(Reach.FROM_INPUT))));
        if (!onlyFindSupplies) {
            throw new UncheckableException("it writes " + describe(word));
        }
        return found();
    }

    /** Where the operands land if the destination is a folder, and where the files below them land. */
    private List<Path> copies(Program program, String destination) throws UncheckableException {
        var sources = new ArrayList<>(program.operands());
        sources.remove(destination);
        var copies = new ArrayList<Path>();
        List<Path> places = targets(destination);
        for (Path source : existing(sources)) {
            List<Path> tree = program.readsTrees() ? below(List.of(source)) : List.of(source);
            for (Path place : places) {
                Path inside = place.resolve(
                        Objects.requireNonNullElse(source.getFileName(), source).toString());
                for (Path file : tree) {
                    copies.add(place.resolve(source.relativize(file)));
                    // Another program of the line may yet make the folder.
                    if (Files.isDirectory(place) || programs.size() > 1 || program.readsTrees()) {
                        copies.add(inside.resolve(source.relativize(file)));
                    }
                }
            }
        }
        return copies;
    }

    /** What each {@code find} of the line may give, with all below a folder that it gives. */
    private List<Path> found() throws UncheckableException {
        var found = new ArrayList<Path>();
        for (Program find : programs) {
            if (find.name().equals("find")) {
                Predicate<String> wanted = find.findsNames();
                for (Path root : existing(find.findRoots())) {
                    below(List.of(root)).stream()
                            .filter(file -> IntStream.range(Math.max(0, root.getNameCount() - 1), file.getNameCount())
                                    .anyMatch(at -> wanted.test(file.getName(at).toString())))
                            .forEach(found::add);
                }
            }
        }
        return found;
    }

    /** A file may stand after an option, an {@code =}, an {@code @} as for curl, or a colon as for git. */
    private static List<String> readings(String word) {
        return List.of(
                word,
                SHORT_OPTION.matcher(word).replaceFirst(""),
                word.substring(word.indexOf('=') + 1),
                word.substring(word.indexOf('@') + 1),
                word.contains("://") ? word.replaceFirst("^file://", "") : word.substring(word.indexOf(':') + 1));
    }

    private List<Path> existing(Collection<String> words) throws UncheckableException {
        var files = new LinkedHashSet<Path>();
        for (String word : words) {
            for (Path path : expander.paths(word)) {
                // A path may pass through a folder that the line has yet to make.
                Stream.of(path, path.normalize())
                        .filter(Files::exists)
                        .findFirst()
                        .ifPresent(files::add);
            }
        }
        return files.stream()
                .filter(file -> !DEVICE.matcher(file.toString()).matches())
                .toList();
    }

    /** The roots, and all below them. */
    private List<Path> below(List<Path> roots) throws UncheckableException {
        var all = new ArrayList<>(roots);
        for (int at = 0; at < all.size(); at++) {
            Path folder = all.get(at);
            if (at < roots.size() || !Files.isSymbolicLink(folder)) {
                for (String name : expander.list(folder)) {
                    all.add(folder.resolve(name));
                }
            }
        }
        return all;
    }

    private static String describe(String word) {
        return word.equals(Reach.FROM_INPUT) || word.equals(FOUND)
                ? "files that xargs is given"
                : "a file that is known only once it runs, " + Text.oneLine(word, 80);
    }
}
