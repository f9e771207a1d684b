package dev.kcp.runtime.search;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.chunk.Chunking;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Completes matches with what the chunkers know of their documents' passages. */
record PassageRoles(Chunking chunking, Function<String, Optional<Document>> documents) {
    /** A longer document is no part of a conversation, and takes too long to divide. */
    private static final int MAX_CHARS = 250_000;

    /** Only prompts among so many of the best matches get their answers. */
    private static final int ANSWERED = 5;

    /** Gives their roles to the matches of a source that does not keep any. */
    List<Match> restore(List<Match> matches) {
        return matches.stream()
                .map(match -> passages(match).stream()
                        .filter(passage -> passage.role() != Role.TEXT
                                && passage.start() == match.passage().start())
                        .findFirst()
                        .map(passage -> new Match(match.id(), match.group(), passage, match.score(), match.reasons()))
                        .orElse(match))
                .toList();
    }

    /** Puts the answer behind each of the best prompts, unless a later answer of that document is among the matches. */
    List<Match> withAnswers(List<Match> matches) {
        var completed = new ArrayList<Match>();
        for (int n = 0; n < matches.size(); n++) {
            Match prompt = matches.get(n);
            completed.add(prompt);
            if (n < ANSWERED
                    && prompt.passage().role() == Role.PROMPT
                    && matches.stream()
                            .noneMatch(other -> other.passage().role() == Role.ANSWER
                                    && other.id().equals(prompt.id())
                                    && other.passage().start()
                                            > prompt.passage().start())) {
                answer(prompt)
                        .ifPresent(answer -> completed.add(new Match(
                                prompt.id(),
                                prompt.group(),
                                answer,
                                prompt.score(),
                                List.of(new Reason("the answer to the hit before", "", prompt.score())))));
            }
        }
        return completed;
    }

    /** The start of the last answer before the next prompt, as far as the document goes. */
    private Optional<Passage> answer(Match prompt) {
        Passage answer = null;
        Role before = Role.PROMPT;
        for (Passage passage : passages(prompt)) {
            if (passage.start() <= prompt.passage().start()) {
                continue;
            }
            if (passage.role() == Role.PROMPT && before != Role.PROMPT) {
                break;
            }
            answer = passage.role() == Role.ANSWER && before != Role.ANSWER ? passage : answer;
            before = passage.role();
        }
        return Optional.ofNullable(answer);
    }

    private List<Passage> passages(Match match) {
        return documents
                .apply(match.id())
                .filter(document -> document.text().length() <= MAX_CHARS)
                .map(chunking::passages)
                .orElse(List.of());
    }
}
