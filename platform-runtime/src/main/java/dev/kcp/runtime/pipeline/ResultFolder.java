package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.store.original.Originals;
import dev.kcp.runtime.store.original.SessionHolds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the stubs that the stages propose to the rule: store, then fold. */
record ResultFolder(OutputCutter cutter) {
    /** Tool results take 2.2 to 4 characters a token, and mostly under 3. So this errs towards the client's summary. */
    private static final double CHARS_PER_TOKEN = 3;

    /** Stores the results that may be replaced, and returns their stubs; none if the client is to summarise. */
    Folded fold(Fold fold, List<Outcome> answers) {
        var proposed = new HashMap<String, String>();
        answers.forEach(answer -> proposed.putAll(answer.stubs()));
        // A stub is named by its call, so results that share one id cannot be told apart.
        Map<String, Long> uses = fold.results().stream()
                .collect(Collectors.groupingBy(result -> result.call().id(), Collectors.counting()));
        var stubs = new ArrayList<Folded.Stub>();
        var originals = new ArrayList<Originals.Exact>();
        for (Fold.Result result : fold.results()) {
            String body = proposed.get(result.call().id());
            if (body == null
                    || result.isPinned()
                    || uses.getOrDefault(result.call().id(), 0L) > 1) {
                continue;
            }
            Optional<Originals.Exact> original =
                    result.isStub() || !cutter.policy().admits(fold.session(), result.call(), Stream.of(result.text()))
                            ? Optional.empty()
                            : cutter.originals().exact(fold.session(), OriginalTitles.of(result.call()), result.text());
            (result.isStub() ? result.text().lines().findFirst() : original.map(exact -> Fold.heading(exact.id())))
                    .map(heading -> body.isBlank() ? heading : heading + "\n" + body)
                    .filter(stub -> stub.length() < result.text().length())
                    .ifPresent(stub -> {
                        stubs.add(new Folded.Stub(result, stub));
                        original.ifPresent(exact -> {
                            exact.replaceBy(body);
                            originals.add(exact);
                        });
                    });
        }
        var folded = new Folded(fold.session(), fold.context(), fold.trigger(), stubs);
        var nothing = new Folded(fold.session(), fold.context(), List.of());
        if (fold.trigger() != Fold.Trigger.KCP && share(fold, folded) < Fold.MIN_SHARE_FOR_SUMMARY) {
            return nothing;
        }
        try {
            cutter.originals().keepAll(fold.session(), originals);
            return folded;
        } catch (StorageException e) {
            cutter.faults().add("nothing was folded, since the results could not be stored: " + e.getMessage());
            return nothing;
        }
    }

    /** Keeps a session's folded results for as long as it goes on, and those that a fork has copied. */
    void noteUse(HookEvent event) {
        SessionHolds holds = cutter.originals().sessionHolds();
        try {
            if (event instanceof SessionStart start && start.source().equals("fork")) {
                holds.addFork(event.session());
            } else {
                holds.renew(event.session());
            }
        } catch (StorageException e) {
            cutter.faults().add("the use of a session could not be noted: " + e.getMessage());
        }
    }

    static String announcement(Folded folded) {
        return "kcp folded " + Text.count(folded.stubs().size(), "old result") + " and freed about "
                + Text.count(Math.round(folded.freedChars() / CHARS_PER_TOKEN / 100) * 100, "token")
                + ". The model can get each back.";
    }

    /** The context is never taken to be smaller than its messages. */
    private static double share(Fold fold, Folded folded) {
        long chars = fold.messages().stream()
                        .mapToLong(message -> message.text().length())
                        .sum()
                + fold.messages().stream()
                        .flatMap(message -> message.calls().stream())
                        .mapToLong(call -> call.input().toString().length())
                        .sum()
                + fold.results().stream()
                        .mapToLong(result -> result.text().length())
                        .sum();
        return folded.freedChars()
                / Math.max(1, Math.max((double) chars, fold.context().tokens() * CHARS_PER_TOKEN));
    }
}
