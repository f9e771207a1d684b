package dev.kcp.runtime.store.visibility;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.search.Visibility;
import dev.kcp.runtime.base.Unescaped;
import dev.kcp.runtime.store.path.NamedPaths;
import dev.kcp.runtime.store.path.Quotation;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one caller may be given of the stored text. The rules are read when a document first has a file behind it. */
public final class CallerVisibility implements Visibility {
    /** What a caller whom no rule binds sees. */
    static final CallerVisibility EVERYTHING = new CallerVisibility(null, "", _ -> List.of(), _ -> false);

    private static final ScopedValue<CallerVisibility> CURRENT = ScopedValue.newInstance();
    private static final String WITHHELD = "[kcp: withheld by a Read rule]";

    private final @Nullable ReadRules rules;
    private final String session;
    private final Provenance provenance;
    private final Predicate<Document> lacksProvenance;

    CallerVisibility(
            @Nullable ReadRules rules, String session, Provenance provenance, Predicate<Document> lacksProvenance) {
        this.session = session;
        this.rules = rules;
        this.provenance = provenance;
        this.lacksProvenance = lacksProvenance;
    }

    /** The visibility of the tool or command that this thread is running. Jobs and hooks' stages see everything. */
    public static CallerVisibility current() {
        return CURRENT.orElse(EVERYTHING);
    }

    /** Makes this the {@link #current} one for some work. */
    public <T, X extends Throwable> T during(ScopedValue.CallableOp<T, X> work) throws X {
        return ScopedValue.where(CURRENT, this).call(work);
    }

    public boolean isEverything() {
        return rules == null;
    }

    @Override
    public boolean allows(Path file) {
        return rules == null || !rules.cover(file);
    }

    @Override
    public Optional<Document> of(Document document) {
        BitSet withheld = withheld(document);
        if (withheld.isEmpty()) {
            return Optional.of(document);
        }
        String text = document.text();
        if (withheld.nextClearBit(0) >= text.length()) {
            return Optional.empty();
        }
        return Optional.of(withText(document, Unescaped.verbatim(text).redact(withheld, WITHHELD)));
    }

    /** Filters a teammate's document. Its paths are taken to mean the caller's project of the same name. */
    public Optional<Document> ofTeammate(Document document) {
        String path = document.fields().getOrDefault("path", "");
        return rules != null && rules.coverTeammates(path) ? Optional.empty() : of(document);
    }

    /** The document with spaces in place of some characters, so that the others keep their indexes. */
    public static Document blanked(Document document, BitSet withheld) {
        char[] text = document.text().toCharArray();
        withheld.stream().filter(at -> at < text.length && text[at] != '\n').forEach(at -> text[at] = ' ');
        return withText(document, new String(text));
    }

    /** A field may repeat a part of the text, as the preview of an event's output does. */
    private static Document withText(Document whole, String text) {
        var fields = new HashMap<>(whole.fields());
        fields.entrySet()
                .removeIf(field -> !field.getKey().equals(Document.SESSION_ID)
                        && whole.text().contains(field.getValue())
                        && !text.contains(field.getValue()));
        return new Document(
                whole.id(),
                whole.collection(),
                whole.title(),
                text,
                whole.time(),
                whole.project(),
                fields,
                whole.group(),
                whole.facets());
    }

    /** Whether {@link #withheld} needs all of a document's text: a diff names its file once, far above the lines that it quotes. */
    public boolean needsWholeText(Document document) {
        return rules != null && !rules.areNone() && !provenance.of(document).isEmpty();
    }

    /** The indexes of the characters that the caller may not see. */
    public BitSet withheld(Document document) {
        var withheld = new BitSet();
        if (rules == null
                || !(document.project().startsWith("/") || document.fields().containsKey("path"))) {
            return withheld;
        }
        String text = document.text();
        String path = document.fields().getOrDefault("path", "");
        if ((path.startsWith("/") && !path.equals(document.project()) && rules.cover(Path.of(path)))
                || (!rules.areNone() && lacksProvenance.test(document))) {
            withheld.set(0, Math.max(1, text.length()));
            return withheld;
        }
        // The client has let this session's own calls run, and the model must be able to read back what was cut of
        // them.
        boolean isOwn = !session.isEmpty() && session.equals(document.fields().get(Document.SESSION_ID));
        for (Provenance.Span span : rules.areNone() ? List.<Provenance.Span>of() : provenance.of(document)) {
            int start = Math.clamp(span.start(), 0, text.length());
            int end = Math.clamp(span.end(), start, text.length());
            NamedPaths named = NamedPaths.of(span.call(), Path.of(document.project()), rules.userHome());
            if ((isOwn ? named.read() : named.opened()).anyMatch(rules::cover)) {
                withheld.set(start, end);
            } else {
                withholdQuotations(text.substring(start, end), start, named, rules, withheld);
            }
        }
        return withheld;
    }

    /** A search through a folder, or a diff, quotes files that the call does not name. */
    private static void withholdQuotations(
            String output, int offset, NamedPaths named, ReadRules rules, BitSet withheld) {
        var covered = new HashMap<String, Boolean>();
        Quotation.in(output)
                .filter(quotation -> covered.computeIfAbsent(
                        quotation.file(),
                        file -> named.meaningsInOutput(file).stream().anyMatch(rules::coverAsWritten)))
                .forEach(quotation -> withheld.set(offset + quotation.start(), offset + quotation.end()));
    }
}
