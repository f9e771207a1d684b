package dev.kcp.runtime.base.token;

/**
 * Enough of a text to estimate its tokens later, away from the hook's path.
 *
 * @param text the whole of a short text, and evenly spread slices of a long one
 * @param chars the length that it stands for
 */
public record Sample(String text, long chars) {
    public static final Sample NONE = new Sample("", 0);

    private static final int SLICES = 8;
    private static final int SLICE = 500;

    public static Sample of(String whole) {
        if (whole.length() <= SLICES * SLICE) {
            return new Sample(whole, whole.length());
        }
        var slices = new StringBuilder(SLICES * SLICE);
        for (int n = 0; n < SLICES; n++) {
            int start = n * (whole.length() / SLICES);
            slices.append(whole, start, start + SLICE);
        }
        return new Sample(slices.toString(), whole.length());
    }

    /** So many characters of such text. */
    public Sample sized(long length) {
        return new Sample(text, length);
    }
}
