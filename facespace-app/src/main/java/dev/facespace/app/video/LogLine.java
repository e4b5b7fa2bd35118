package dev.facespace.app.video;

import dev.facespace.app.Json;
import dev.facespace.recipe.Identification;
import dev.facespace.track.Visit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A visit as the log has it. Scripts rely on its fields: add to them, never change them.
 *
 * @param time the clock time at which the visit began, where that is known
 */
public record LogLine(Visit visit, Optional<String> place, Optional<OffsetDateTime> time) {
  /** The fields of {@link #toJson} that make a row of CSV. */
  public static final List<String> COLUMNS =
      List.of(
          "track", "verdict", "name", "place", "start", "end", "time", "score", "strangerChance");

  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT);

  /** The name, or else the verdict. */
  public String label() {
    return visit.name().orElse(visit.identification().verdict().toString());
  }

  public Json toJson() {
    Identification found = visit.identification();
    Json line =
        Json.object()
            .put("track", visit.track())
            .put("verdict", found.verdict().toString())
            .put("name", visit.name())
            .put("place", place)
            .put("start", rounded(visit.start()))
            .put("end", rounded(visit.end()))
            .put("time", time.map(CLOCK::format))
            .put("score", (float) found.candidates().get(0).score());
    found.strangerChance().ifPresent(chance -> line.put("strangerChance", (float) chance));
    if (!visit.expressions().isEmpty()) {
      line.put("expressions", visit.expressions().stream().map(LogLine::toJson).toList());
    }
    return line;
  }

  private static Json toJson(Visit.Expression stretch) {
    return Json.object()
        .put("expression", stretch.label())
        .put("start", rounded(stretch.start()))
        .put("end", rounded(stretch.end()));
  }

  /** The cells under {@link #COLUMNS}. */
  public List<Object> toCsv() {
    Json line = toJson();
    return COLUMNS.stream().map(column -> line.at(column).orElse("")).toList();
  }

  /** Such as {@code neutral 0.00-2.40, smile 2.40-3.10}. */
  public String expressions() {
    return visit.expressions().stream()
        .map(one -> one.label() + " " + rounded(one.start()) + "-" + rounded(one.end()))
        .collect(Collectors.joining(", "));
  }

  private static BigDecimal rounded(double seconds) {
    return BigDecimal.valueOf(seconds).setScale(2, RoundingMode.HALF_UP);
  }
}
