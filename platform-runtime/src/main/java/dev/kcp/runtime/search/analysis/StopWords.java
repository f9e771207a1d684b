package dev.kcp.runtime.search.analysis;

import java.util.Set;

/** English words that say nothing of a query's subject. All are folded, as in {@link Word#folded}. */
public final class StopWords {
    private static final Set<String> GRAMMAR = Set.of("""
            a about am an and any are as at be been being but by ca can could did do does doing for from had has have
            having he her hers him his how i if in into is it its me might my of on or our ours she should so some
            than that the their theirs them then there these they this those to us was we were what when where which
            while who whom whose why will with wo would you your yours""".split("\\s+"));

    private static final Set<String> GENERAL = Set.of("""
            actually add added afaik btw iirc pls please problem reason recall remind thanks
 after again ago all already also anybody anyone anything back before both change changed
            choose chose come currently d decide decided discuss discussed don done down each earlier end ended even ever exactly
            final finally find found get go going got happen happened here just keep know last like ll look m made make many more most much
            need never no not now off once one only other out over pick picked previously put re really remember rid s said say see
            set somebody someone something still stuff such t take talk talked tell thing things think time too tried try up
            use used using ve very want wanted way went whether work worked working yet""".split("\\s+"));

    private StopWords() {}

    /** Whether a word only makes a sentence. Such words are not searched for. */
    public static boolean isGrammar(String word) {
        return GRAMMAR.contains(word);
    }

    /** Whether a word is grammar, or would fit a question about anything. The others are a query's key words. */
    public static boolean isGeneral(String word) {
        return GRAMMAR.contains(word) || GENERAL.contains(word);
    }
}
