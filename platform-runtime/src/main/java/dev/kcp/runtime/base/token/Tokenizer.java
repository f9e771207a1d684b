package dev.kcp.runtime.base.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import java.lang.ref.WeakReference;
import java.util.Objects;

/**
 * Counts tokens with {@code cl100k_base}. Not every model's tokenizer is public, so these are estimates. Its tables take
 * some 20 MB: make one for a batch of work, and let it go.
 */
public final class Tokenizer {
    private static WeakReference<Tokenizer> last = new WeakReference<>(null);

    private final Encoding encoding = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.CL100K_BASE);

    /** A shared instance, held weakly so that its tables are freed after use. */
    public static synchronized Tokenizer shared() {
        Tokenizer tokenizer = Objects.requireNonNullElseGet(last.get(), Tokenizer::new);
        last = new WeakReference<>(tokenizer);
        return tokenizer;
    }

    public boolean isOneToken(String text) {
        return encoding.countTokensOrdinary(text) == 1;
    }

    public long count(Sample sample) {
        // A slice may end in half a surrogate pair, which the tokenizer refuses.
        String text = new String(sample.text().getBytes(UTF_8), UTF_8);
        return text.isEmpty()
                ? 0
                : Math.round((double) encoding.countTokensOrdinary(text) * sample.chars() / text.length());
    }
}
