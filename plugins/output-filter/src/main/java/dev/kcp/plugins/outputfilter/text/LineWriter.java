package dev.kcp.plugins.outputfilter.text;

import java.util.StringJoiner;

/** Writes some lines in their order, with a note for each run of the others. Tell it of every line, once. */
public final class LineWriter {
    private final Lines lines;
    private final StringJoiner text = new StringJoiner("\n");
    private Gap gap = new Gap();
    private boolean worthANote;
    private boolean pointers = true;
    private boolean repeatColumns = true;
    private boolean columnsLeftOut;
    private String lastColumns = "";

    public LineWriter(Lines lines) {
        this.lines = lines;
    }

    /** Keeps the notes from pointing to an error above, for a text in which some errors are not shown. */
    public void withoutPointers() {
        pointers = false;
    }

    /** Has the job, step and time of a CI log shown only where the step changes, since they can be half of each line. */
    public void withoutRepeatedColumns() {
        repeatColumns = false;
    }

    public void show(int line) {
        arriveAt(line);
        close(lines.number(line) - 1);
        String columns = repeatColumns ? "" : lines.columns(line);
        boolean repeated = !columns.isEmpty() && columns.equals(lastColumns);
        text.add(repeated ? lines.body(line) : lines.text(line));
        columnsLeftOut |= repeated;
        lastColumns = columns;
    }

    /** Leaves a line out. Takes what it is counted as, in the plural; nothing is counted for an empty label. */
    public void hide(int line, String label) {
        drop(line);
        worthANote = true;
        gap.count(label, label.isEmpty() ? 0 : 1);
    }

    /** Leaves out a line that needs no note of its own, such as a blank one. */
    public void drop(int line) {
        arriveAt(line);
        gap.extend(1);
    }

    /** The text, after the last line was told. */
    public String finish() {
        arriveAt(lines.size());
        close(lines.total());
        if (columnsLeftOut) {
            text.add("[kcp: job, step and time shown once a step]");
        }
        return text.toString();
    }

    private void arriveAt(int line) {
        Gap earlier = lines.gapBefore(line);
        if (earlier != null) {
            gap.join(earlier);
            worthANote = true;
        }
    }

    private void close(int last) {
        if (worthANote) {
            if (!pointers) {
                gap.relabel(Gap.SAME_ERROR, "more failures");
            }
            text.add(lines.note(gap, last));
        }
        gap = gap.lines() == 0 ? gap : new Gap();
        worthANote = false;
    }
}
