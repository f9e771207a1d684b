package dev.kcp.plugins.outputfilter.choose;

/**
 * How much of an output may be shown.
 *
 * @param chars the usual size
 * @param forErrors the size up to which errors and their blocks may go on
 * @param fillUpTo if no more than so many characters are left after the noise, all lines count, also those worth little
 * @param forReports the size up to which each distinct error is shown before all else, whatever the number of lines; 0 for none
 */
public record Budget(int chars, int forErrors, int lines, int fillUpTo, int forReports) {
    /** A budget in which reports have no room of their own. */
    public Budget(int chars, int forErrors, int lines, int fillUpTo) {
        this(chars, forErrors, lines, fillUpTo, 0);
    }

    int maxChars() {
        return Math.max(forErrors, forReports);
    }

    Budget within(int max) {
        return new Budget(Math.min(chars, max), Math.min(forErrors, max), lines, fillUpTo, Math.min(forReports, max));
    }
}
