package dev.kcp.plugins.webfetch.html;

import java.util.IdentityHashMap;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** How much text each element holds, and of which kind, counted in one pass. */
final class Weights {
    /**
     * Amounts in letters.
     *
     * @param linked the part of the text that is in links
     * @param prose the part that is in sentences, code and tables
     * @param own the prose that is in no block below this one
     * @param listings how many code blocks there are
     * @param tables how many tables of data there are
     */
    record Weight(int text, int linked, int prose, int own, int listings, int tables) {
        static final Weight NONE = new Weight(0, 0, 0, 0, 0, 0);

        boolean hasCodeOrTable() {
            return listings + tables > 0;
        }

        double linkShare() {
            return linked / (double) Math.max(1, text);
        }

        private Weight plus(Weight other) {
            return new Weight(
                    text + other.text,
                    linked + other.linked,
                    prose + other.prose,
                    0,
                    listings + other.listings,
                    tables + other.tables);
        }
    }

    /** The text of one block, between and around the blocks inside it. */
    private static final class Run {
        private static final int MIN_PARAGRAPH_LETTERS = 80;
        private static final int MIN_SENTENCE_LETTERS = 25;
        private static final String SENTENCE_ENDS = ".!?:…。！？：؟।\"”’»」";

        private int text;
        private int linked;
        private int last;

        int prose() {
            int plain = text - linked;
            boolean sentences = plain >= MIN_PARAGRAPH_LETTERS
                    || (plain >= MIN_SENTENCE_LETTERS && SENTENCE_ENDS.indexOf(last) >= 0);
            return sentences && linked < 2 * plain ? plain : 0;
        }
    }

    /** A character of Chinese, Japanese or Korean says about as much as this many letters. */
    private static final int LETTERS_PER_IDEOGRAPH = 2;

    private final IdentityHashMap<Element, Weight> weights = new IdentityHashMap<>();

    Weights(Element root) {
        weigh(root, new Run(), false);
    }

    Weight of(Element element) {
        return weights.getOrDefault(element, Weight.NONE);
    }

    private Weight weigh(Element element, Run outer, boolean inLink) {
        boolean block = Tags.isBlock(element);
        boolean link = inLink || (element.nameIs("a") && element.hasAttr("href"));
        Run run = block ? new Run() : outer;
        Weight sum = Weight.NONE;
        for (Node child = element.firstChild(); child != null; child = child.nextSibling()) {
            if (child instanceof Element inner) {
                sum = sum.plus(weigh(inner, run, link));
            } else if (child instanceof TextNode text) {
                sum = sum.plus(count(text.getWholeText(), run, link));
            }
        }
        Weight weight;
        if (element.nameIs("pre") && sum.text > 0) {
            weight = new Weight(sum.text, 0, sum.text, sum.text, 1, 0);
        } else if (Tags.isDataTable(element)) {
            int plain = sum.text - sum.linked;
            weight = new Weight(sum.text, sum.linked, plain, Math.max(0, plain - sum.prose), sum.listings, 1);
        } else {
            int own = block ? run.prose() : 0;
            weight = new Weight(sum.text, sum.linked, sum.prose + own, own, sum.listings, sum.tables);
        }
        if (weight.text > 0) {
            weights.put(element, weight);
        }
        return weight;
    }

    private static Weight count(String text, Run run, boolean link) {
        int letters = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > ' ' && !Character.isSpaceChar(c)) {
                letters += c >= 0x2E80 && c < 0xD800 ? LETTERS_PER_IDEOGRAPH : 1;
                run.last = c;
            }
        }
        run.text += letters;
        run.linked += link ? letters : 0;
        return new Weight(letters, link ? letters : 0, 0, 0, 0, 0);
    }
}
