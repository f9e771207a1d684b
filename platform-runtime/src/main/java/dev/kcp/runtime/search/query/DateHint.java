package dev.kcp.runtime.search.query;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.text.Text;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The time that a query names in English, such as "in april", "last week" or "12 june".
 *
 * @param words those that name it, as typed; empty if the query names no time
 * @param periods several where the year is not said
 */
public record DateHint(String words, List<Period> periods) {
    /** From the first day to the last. */
    public record Period(LocalDate first, LocalDate last) {
        static Period of(LocalDate day) {
            return new Period(day, day);
        }

        /** Its first, middle or last third if the word says so, and else all of it. */
        Period part(@Nullable String word) {
            long third = Math.ceilDiv(ChronoUnit.DAYS.between(first, last), 3);
            return switch (requireNonNullElse(word, "")) {
                case "early", "start", "beginning" -> new Period(first, first.plusDays(third));
                case "mid", "middle" -> new Period(first.plusDays(third), last.minusDays(third));
                case "late", "end" -> new Period(last.minusDays(third), last);
                default -> this;
            };
        }
    }

    private record Rule(Pattern pattern, BiFunction<Matcher, LocalDate, List<Period>> periods) {
        Rule(String regex, BiFunction<Matcher, LocalDate, List<Period>> periods) {
            this(Pattern.compile("(?<![\\w./-])" + regex + "(?![\\w/-]|\\.\\w)"), periods);
        }
    }

    public static final DateHint NONE = new DateHint("", List.of());

    private static final int MAX_CHARS = 2_000;

    /** A date without a year stands for that date in each of so many years. */
    private static final int YEARS = 10;

    /** People misremember by a few days, so nearness falls e-fold in this many. */
    private static final double DECAY_DAYS = 5;

    private static final List<String> MONTHS =
            List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" ", -1));
    private static final List<String> NUMBERS =
            List.of("a two three four five six seven eight nine ten".split(" ", -1));

    private static final String MONTH =
            "(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
    private static final String YEAR = "(?:,? (?<year>20\\d\\d))?";
    private static final String PART = "(?<part>early|start|beginning|mid|middle|late|end)(?: of)?[ -]";
    private static final String UNIT = "(?<unit>day|week|month|year)";

    /** The first that fits is taken. */
    private static final List<Rule> RULES = List.of(
            new Rule("(?<year>20\\d\\d)-(?<month>0[1-9]|1[0-2])-(?<day>\\d\\d)", DateHint::days),
            new Rule(DAY + " (?:of )?" + MONTH + "(?! (?:be|not|have)\\b)" + YEAR, DateHint::days),
            new Rule(MONTH + " (?:the )?" + DAY + YEAR, DateHint::days),
            // Without a word before it or a year after it, "may" and "march" are verbs.
            new Rule(
                    "(?:(?:in|during|from|around|last|of) |" + PART + "|(?=\\w++,? 20\\d\\d))" + MONTH + YEAR,
                    DateHint::months),
            new Rule("yesterday", (_, today) -> List.of(Period.of(today.minusDays(1)))),
            new Rule("(?:today|this (?:morning|afternoon))", (_, today) -> List.of(Period.of(today))),
            new Rule("(?:on|last) (?<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)", DateHint::weekday),
            new Rule("(?:" + PART + ")?(?<which>last|this) " + UNIT, DateHint::calendarUnit),
            new Rule("(?<count>\\d\\d?|one|a few|" + String.join("|", NUMBERS) + ") " + UNIT + "s? ago", DateHint::ago),
            new Rule(
                    "(?:in|during) (?<year>20\\d\\d)",
                    (found, _) ->
                            List.of(containing(LocalDate.of(Integer.parseInt(found.group("year")), 1, 1), "year"))));

    /** A time in double quotes is a text to be found. */
    public static DateHint of(String query, LocalDate today) {
        String text =
                Text.oneLine(query, MAX_CHARS).toLowerCase(Locale.ROOT).replaceAll("[\"“„][^\"“”]*+[\"“”]?", "\"");
        for (Rule rule : RULES) {
            Matcher found = rule.pattern.matcher(text);
            List<Period> periods = found.find() ? rule.periods.apply(found, today) : List.of();
            if (!periods.isEmpty()) {
                return new DateHint(found.group(), periods);
            }
        }
        return NONE;
    }

    public boolean isPresent() {
        return !periods.isEmpty();
    }

    /** 1 for a day in the time named, and towards 0 for one far from it. */
    public double nearness(LocalDate day) {
        long days = Long.MAX_VALUE;
        for (Period period : periods) {
            days = Math.min(
                    days,
                    Math.max(
                            period.first.toEpochDay() - day.toEpochDay(), day.toEpochDay() - period.last.toEpochDay()));
        }
        return Math.exp(-Math.max(0, days) / DECAY_DAYS);
    }

    private static List<Period> days(Matcher found, LocalDate today) {
        int day = Integer.parseInt(found.group("day"));
        return yearMonths(found, today)
                .filter(month -> month.isValidDay(day))
                .map(month -> Period.of(month.atDay(day)))
                .toList();
    }

    private static List<Period> months(Matcher found, LocalDate today) {
        return yearMonths(found, today)
                .map(month -> containing(month.atDay(1), "month").part(found.group("part")))
                .toList();
    }

    private static Stream<YearMonth> yearMonths(Matcher found, LocalDate today) {
        String name = found.group("month");
        int month = name.length() == 2 ? Integer.parseInt(name) : MONTHS.indexOf(name.substring(0, 3)) + 1;
        String year = found.group("year");
        return (year == null
                        ? IntStream.range(0, YEARS).map(back -> today.getYear() - back)
                        : IntStream.of(Integer.parseInt(year)))
                .mapToObj(one -> YearMonth.of(one, month));
    }

    private static List<Period> weekday(Matcher found, LocalDate today) {
        DayOfWeek day = DayOfWeek.valueOf(found.group("weekday").toUpperCase(Locale.ROOT));
        return List.of(Period.of(today.with(TemporalAdjusters.previous(day))));
    }

    private static List<Period> calendarUnit(Matcher found, LocalDate today) {
        String unit = found.group("unit");
        LocalDate day = today.minus(found.group("which").equals("last") ? 1 : 0, chronoUnit(unit));
        return List.of(containing(day, unit).part(found.group("part")));
    }

    /** "Two weeks ago" is meant to the nearest week. */
    private static List<Period> ago(Matcher found, LocalDate today) {
        String said = found.group("count");
        ChronoUnit unit = chronoUnit(found.group("unit"));
        if (said.equals("a few")) {
            return List.of(new Period(today.minus(5, unit), today.minus(2, unit)));
        }
        int count = said.matches("\\d+") ? Integer.parseInt(said) : Math.max(1, NUMBERS.indexOf(said) + 1);
        LocalDate day = today.minus(count, unit);
        long leeway = unit.getDuration().toDays() / 2;
        return List.of(new Period(day.minusDays(leeway), day.plusDays(leeway)));
    }

    private static Period containing(LocalDate day, String unit) {
        LocalDate first = switch (unit) {
            case "week" -> day.with(DayOfWeek.MONDAY);
            case "month" -> day.withDayOfMonth(1);
            case "year" -> day.withDayOfYear(1);
            default -> day;
        };
        return new Period(first, first.plus(1, chronoUnit(unit)).minusDays(1));
    }

    private static ChronoUnit chronoUnit(String unit) {
        return ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT) + "S");
    }
}
