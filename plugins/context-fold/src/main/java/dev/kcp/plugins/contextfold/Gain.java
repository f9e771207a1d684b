package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.Fold;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.UnaryOperator;

/**
 * What the stubs of a fold really free. The runtime leaves a result with a secret whole, so that one frees nothing.
 *
 * @param ids the calls whose results are counted
 */
record Gain(Set<String> ids, double tokens) {
    private static final int HEADING_CHARS = Fold.heading("o0123456789ab").length() + 1;

    /** The search for secrets takes time, so the count stops once it is enough. */
    static Gain of(
            List<Fold.Result> results,
            Map<String, String> stubs,
            UnaryOperator<String> mask,
            DoublePredicate isEnough) {
        var ids = new HashSet<String>();
        double tokens = 0;
        for (Fold.Result result : results) {
            String stub = stubs.get(result.call().id());
            if (stub != null && mask.apply(result.text()).equals(result.text())) {
                ids.add(result.call().id());
                tokens += Math.max(0, result.text().length() - stub.length() - HEADING_CHARS) / History.CHARS_PER_TOKEN;
                if (isEnough.test(tokens)) {
                    break;
                }
            }
        }
        return new Gain(ids, tokens);
    }
}
