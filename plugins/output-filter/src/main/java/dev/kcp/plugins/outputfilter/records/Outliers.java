package dev.kcp.plugins.outputfilter.records;

import dev.kcp.plugins.outputfilter.text.Numbers;
import dev.kcp.plugins.outputfilter.text.NumericColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the records that stand out: by a rare field, a rare value of a field with few values, or a far-off number. */
public final class Outliers {
    /** A record stands out from this score on. A lower score above 0 means that it is in a minority. */
    public static final double ODD = 1;

    private static final int MAX_FIELDS = 300;
    private static final int MAX_VALUES = 12;
    private static final int MAX_CELLS = 24;
    private static final int MIN_NUMBERS = 10;
    private static final int MAX_WORDS_AMONG_NUMBERS = 3;
    private static final int RARE_ONE_IN = 6;

    /** The values of one field. */
    private static final class Field {
        final Map<String, List<Integer>> values = new HashMap<>();
        final String name;
        final int firstRecord;
        int[] owners = new int[4];
        double[] numbers = new double[4];
        int numeric;
        int count;

        Field(String name, int firstRecord) {
            this.name = name;
            this.firstRecord = firstRecord;
        }
    }

    private final Map<String, Field> fields = new HashMap<>();

    /** The fields of {@link #addCells} by column, which spares each cell a look-up by name. */
    private final @Nullable Field[] columns = new Field[MAX_CELLS];

    private final double[] scores;
    private final String[] reasons;

    public Outliers(int records) {
        scores = new double[records];
        reasons = new String[records];
        Arrays.fill(reasons, "");
    }

    /** Adds the value that a record has in a field. */
    public void add(int record, String name, String value) {
        add(record, field(name, record), value);
    }

    /** Returns null for a new field once there are too many. */
    private @Nullable Field field(String name, int record) {
        return fields.size() < MAX_FIELDS
                ? fields.computeIfAbsent(name, _ -> new Field(name, record))
                : fields.get(name);
    }

    private void add(int record, @Nullable Field field, String value) {
        if (field == null) {
            return;
        }
        field.count++;
        if (field.values.size() <= MAX_VALUES) {
            field.values.computeIfAbsent(value, _ -> new ArrayList<>()).add(record);
        }
        double number = Numbers.ofCell(value);
        if (field.numeric == field.numbers.length) {
            field.numbers = Arrays.copyOf(field.numbers, 2 * field.numeric);
            field.owners = Arrays.copyOf(field.owners, 2 * field.numeric);
        }
        if (!Double.isNaN(number)) {
            field.owners[field.numeric] = record;
            field.numbers[field.numeric++] = number;
        } else if (field.numeric >= MIN_NUMBERS && field.count - field.numeric <= MAX_WORDS_AMONG_NUMBERS) {
            // A word among numbers, such as NaN or NULL.
            raise(record, 2, field.name);
        }
    }

    /** Adds each cell of a row as a field, named by its place. Bars or tabs part the cells, or else spaces and commas. */
    public void addCells(int record, String row) {
        char delimiter = row.indexOf('|') > 0
                ? '|'
                : row.indexOf('\t') > 0
                        ? '\t'
                        : row.indexOf(',') > 0 && !row.contains(", ") && row.indexOf('{') < 0 ? ',' : ' ';
        boolean byWords = delimiter == ' ';
        int column = 0;
        for (int start = 0, at = 0; at <= row.length() && column < MAX_CELLS; at++) {
            char c = at == row.length() ? delimiter : row.charAt(at);
            if (c == delimiter || (byWords && (c == ',' || c == '=' || c == '"'))) {
                if (at > start || !byWords) {
                    if (columns[column] == null) {
                        columns[column] = field(Integer.toString(column), record);
                    }
                    add(record, columns[column++], row.substring(start, at).strip());
                }
                start = at + 1;
            }
        }
    }

    /** Scores all records, once all fields are added. Of those that are odd for one reason, the first score highest. */
    public double[] scores() {
        fields.forEach((name, field) -> {
            if (field.count * RARE_ONE_IN <= scores.length && fields.size() < MAX_FIELDS) {
                raise(field.firstRecord, ODD, name);
            }
            if (field.values.size() <= MAX_VALUES && field.values.size() * 2 <= field.count) {
                field.values.values().forEach(owners -> scoreValue(name, owners, field.count, field.values.size()));
            }
            if (field.numeric >= MIN_NUMBERS) {
                scoreNumbers(name, field);
            }
        });
        return scores;
    }

    /** The field that gave a record its score, after {@link #scores}; empty if none did. */
    public String reason(int record) {
        return reasons[record];
    }

    /** A value is rare if it has well under its even share, so that one of ten equally common values is not. */
    private void scoreValue(String name, List<Integer> owners, int count, int values) {
        double share = (double) owners.size() / count;
        boolean rare = owners.size() * RARE_ONE_IN <= count && share * values <= 0.5;
        for (int n = 0; n < owners.size() && share * values < 0.8; n++) {
            raise(owners.get(n), rare ? ODD + (1 - share) / (n + 1) : (1 - share) / 2, name);
        }
    }

    private void scoreNumbers(String name, Field field) {
        var column = new NumericColumn(Arrays.copyOf(field.numbers, field.numeric));
        column.spikes().forEach(n -> raise(field.owners[n], 2, name));
        column.outliers((n, score) -> raise(field.owners[n], ODD + score, name));
    }

    private void raise(int record, double score, String reason) {
        if (score > scores[record]) {
            scores[record] = score;
            reasons[record] = reason;
        }
    }
}
