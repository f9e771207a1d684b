package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.tool.Permissions.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Rules that name paths, in the order of their sources. */
record PathRules(List<Map.Entry<Rule, PathRule>> rules) {
    boolean isEmpty() {
        return rules.isEmpty();
    }

    /** The first rule that covers any of the paths as they are written. */
    Optional<Rule> covering(List<Path> names) {
        return rules.stream()
                .filter(rule -> names.stream().anyMatch(rule.getValue()::covers))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** The first rule that covers any of the files, by its own path or by where its links lead. The files need not exist. */
    Optional<Rule> reaching(List<Path> files) {
        return isEmpty()
                ? Optional.empty()
                : covering(files.stream()
                        .flatMap(file -> Stream.of(file.toAbsolutePath().normalize(), PathRule.target(file)))
                        .distinct()
                        .toList());
    }
}
