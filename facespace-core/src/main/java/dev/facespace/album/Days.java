package dev.facespace.album;

import dev.facespace.gallery.Sighting;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The days from one to another, both included. */
public record Days(LocalDate first, LocalDate last) {
  public static final Days ALWAYS = new Days(LocalDate.MIN, LocalDate.MAX);

  public Days {
    if (last.isBefore(first)) {
      throw new IllegalArgumentException(
          "The period ends on %s, before it begins on %s. Swap the dates.".formatted(last, first));
    }
  }

  /** A year, a month or a day: {@code 2019}, {@code 2019-07} or {@code 2019-07-21}. */
  public static Days parse(String text) {
    try {
      TemporalAccessor date =
          DateTimeFormatter.ofPattern("uuuu[-M[-d]]", Locale.ROOT)
              .withResolverStyle(ResolverStyle.STRICT)
              .parse(text.strip());
      if (date.isSupported(ChronoField.DAY_OF_MONTH)) {
        return new Days(LocalDate.from(date), LocalDate.from(date));
      }
      if (date.isSupported(ChronoField.MONTH_OF_YEAR)) {
        return new Days(YearMonth.from(date).atDay(1), YearMonth.from(date).atEndOfMonth());
      }
      return new Days(Year.from(date).atDay(1), Year.from(date).atMonth(12).atEndOfMonth());
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'%s' is no year, month or day. Write it as 2019, 2019-07 or 2019-07-21.".formatted(text),
          e);
    }
  }

  /** Whether a time lies within it, or is unknown. */
  public boolean includes(Optional<LocalDateTime> time) {
    return time.map(LocalDateTime::toLocalDate)
        .map(day -> !day.isBefore(first) && !day.isAfter(last))
        .orElse(true);
  }

  /**
   * The faces that were taken within it, the oldest first. One whose date is unknown is kept, last.
   */
  public List<Sighting> select(List<Sighting> faces) {
    return faces.stream()
        .filter(face -> includes(face.taken()))
        .sorted(
            Comparator.comparing((Sighting face) -> face.taken().orElse(LocalDateTime.MAX))
                .thenComparing(Sighting::file)
                .thenComparingDouble(face -> face.seconds().orElse(0))
                .thenComparingLong(Sighting::id))
        .toList();
  }
}
